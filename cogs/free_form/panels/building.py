"""Which menus answer the open question."""

from bot.kit.context import Scene
from cogs.board import Draft, Pick
from cogs.free_form import questions
from cogs.free_form.panels.deals import build_offer
from cogs.free_form.panels.order import build_order
from cogs.free_form.panels.replies import build_reply
from cogs.free_form.panels.setting_up import build_deployment
from rules.free_form.actions import Action
from rules.free_form.battle import View


def label(scene: Scene[View]) -> str:
    battle = scene.view.battle
    if battle.bargain:
        return "Dispute some…" if battle.bargain.countered else "Other counter…"
    if battle.offer or battle.phase == "muster":
        return "Answer…"
    return {"deploy": "Place them…", "last_word": "Claim…"}.get(battle.phase, "Other order…")


def build(scene: Scene[View], seat: int, draft: Draft) -> Action:
    battle = scene.view.battle
    if battle.bargain:
        return build_reply(battle, battle.bargain, draft)
    if battle.offer or battle.phase == "muster":
        answers = enumerate(questions.suggestions(battle, seat))
        return draft.choose("Do you agree?", [Pick(n, s.label, s.action) for n, s in answers])
    if battle.phase == "deploy":
        return build_deployment(scene, seat, draft)
    return (build_offer if battle.phase == "last_word" else build_order)(scene, seat, draft)
