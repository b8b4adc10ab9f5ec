"""Free Form's voice, and what its buttons do."""

from collections.abc import Sequence
from functools import partial

from bot.kit.cards import Button, Card, Menu, Press
from bot.kit.context import Desk, Enter, Lobby, LobbyReply, Play, Reply, Scene
from bot.kit.pictures import Picture
from bot.kit.presenter import Question
from bot.kit.text import clip, counted, plain
from cogs.board import BoardPresenter, Draft, Errand, Pick, Suggestion, acting_seat
from cogs.free_form import chronicle, narration, pictures, questions, situation, words
from cogs.free_form.panels import forms
from cogs.free_form.panels.deals import build_offer
from cogs.free_form.panels.order import build_order
from cogs.free_form.panels.replies import build_auto_accept, build_reply, build_strike
from cogs.free_form.panels.setting_up import build_deployment, build_scenario
from cogs.free_form.previews import preview
from cogs.free_form.questions import labels, prompts
from rules.core import Outcome, Refusal
from rules.free_form import GAME
from rules.free_form.actions import Action, Order, Ready, SetForce
from rules.free_form.battle import Options, View
from rules.free_form.events import Happening
from rules.free_form.forces.ready_made import READY_MADE, ready_made
from rules.free_form.forces.roster import Force
from rules.free_form.groups import groups, spans
from rules.free_form.muster import ready_made_name
from rules.free_form.play import require_allowed
from rules.free_form.scenarios.ready_made import STORIES
from rules.free_form.typed import read_action, write_action

_ACCEPT = Button(verb="ready", label="Accept", style="success")
_MY_FORCE = Button(verb="forces", label="My force…", lasting=True)
_MORE = Button(verb="more", label="More…", lasting=True)


class FreeFormPresenter(BoardPresenter[Options, Force, Happening, View, Action]):
    game = GAME
    title = "Free Form"
    blurb = "Any models, no statistics: you two agree what each die needs."
    how_to_play = (
        "Two players bring any models they like, priced by size alone.",
        "Take turns to activate a model or a close group: a move, then one action.",
        "An attack proposes its own terms. The other player accepts or counters, and a "
        "dispute is an even roll. Accepted terms become a precedent, so play soon speeds up.",
        "Meet an objective, wipe out the enemy, or have more points Down at the end.",
    )
    colour = 0x4F9D69

    def new_entry(self, lobby: Lobby[Options, Force], name: str) -> Force:
        forces = [ready_made(force, lobby.options.limit) for force in READY_MADE]
        return next((force for force in forces if force not in lobby.entries), forces[0])

    def describe_entry(self, lobby: Lobby[Options, Force], seat: int) -> str:
        force = lobby.entries[seat]
        name = ready_made_name(force, lobby.options.limit) or clip(forms.roll_call(force), 80)
        return f"{plain(name)} · {counted(force.points, 'point')}"

    def lobby_notes(self, lobby: Lobby[Options, Force]) -> Sequence[str]:
        options = lobby.options
        return [
            f"{options.story.title()}: {STORIES[options.story].lower()}.",
            f'{options.board}" board · {counted(options.rounds, "round")} · {options.limit} points',
            "You can both change all of it after Begin.",
        ]

    def lobby_controls(self, lobby: Lobby[Options, Force]) -> Sequence[Button | Menu]:
        return [_MY_FORCE]

    def press_in_lobby(self, lobby: Lobby[Options, Force], press: Press) -> LobbyReply:
        if not lobby.seats:
            raise Refusal("Press Join first, and then choose your force.")
        seat = lobby.seats[0]
        field = partial(Enter, seat=seat)
        return forms.force_press(press, lobby.entries[seat], lobby.options.limit, field)

    def headline(self, scene: Scene[View], events: Sequence[Happening]) -> str:
        return chronicle.headline(scene, events)

    def narrate(self, scene: Scene[View], events: Sequence[Happening]) -> Sequence[str]:
        return narration.narrate(scene, events)

    def situation(self, scene: Scene[View]) -> Sequence[str]:
        # While terms are weighed nothing has moved, and the proposals need the room.
        return [] if scene.view.battle.bargain else situation.situation(scene)

    def status(self, scene: Scene[View]) -> Sequence[str]:
        return situation.status(scene)

    def picture(self, scene: Scene[View], events: Sequence[Happening]) -> Picture | None:
        battle = scene.view.battle
        bare = not (battle.scenario.ruins or any(battle.scenario.objectives))
        return None if battle.phase == "muster" and bare else pictures.after_move(scene, events)

    def result(self, scene: Scene[View], outcome: Outcome) -> Sequence[str]:
        return chronicle.result(scene)

    def turning_points(self, scene: Scene[View], events: Sequence[Happening]) -> Sequence[str]:
        return chronicle.turning_points(scene, events)

    def prompt(self, scene: Scene[View]) -> Sequence[str]:
        return prompts.prompt(scene)

    def question(self, scene: Scene[View]) -> Question:
        battle = scene.view.battle
        if battle.phase == "muster":
            scenario = Button(verb="build", args=["s"], label="Scenario…")
            return Question(
                self.prompt(scene), [_ACCEPT, scenario, _MY_FORCE, _MORE], self.asks(scene)
            )
        question = super().question(scene)
        *likely, build, more = question.controls
        bargain = battle.bargain
        nothing_to_build = battle.offer or (bargain and bargain.countered and not bargain.open[1:])
        controls = [*likely, more] if nothing_to_build else [*likely, build, more]
        if battle.feats and battle.between_activations:
            controls.append(Button(verb="build", args=["d"], label="Feat's effect…"))
        return Question(question.lines, controls, question.gist)

    def press(self, desk: Desk[View], press: Press) -> Reply:
        seat = acting_seat(desk)
        battle = desk.view(seat).battle
        if press.verb in forms.FORCE_VERBS:
            force = battle.forces[seat]
            require_allowed(battle, seat, SetForce(force=force))
            return forms.force_press(
                press, force, battle.scenario.limit, lambda new: Play([(seat, SetForce(force=new))])
            )
        match press.verb:
            case "ready":
                return Play([(seat, Ready())])
            case "aims":
                return forms.aims_form(battle, seat)
            case "aimed":
                return Play([(seat, forms.read_aims(battle, seat, press))])
        return super().press(desk, press)

    def more(self, desk: Desk[View]) -> Card:
        card, battle = super().more(desk), desk.view().battle
        if battle.ending:
            raise Refusal("The battle is over. /match log tells how it went.")
        *controls, concede = card.controls
        if battle.phase == "muster":
            # The muster has one answer, so it needs no menu of orders.
            errands = [c for c in controls if c.verb == "build" and c.args != ["o"]]
            controls = [*([_ACCEPT] if desk.owed else []), _MY_FORCE, *errands]
        if battle.phase == "muster" or battle.between_activations:
            controls.append(Button(verb="aims", label="Write objectives…", opens_form=True))
        return card.model_copy(update={"controls": [*controls, concede]})

    def panel(self, scene: Scene[View], seat: int) -> Sequence[str]:
        battle = scene.view.battle
        lines = situation.force_sheet(scene, seat)[2:]
        if battle.phase == "fight":
            left = " · ".join(map(spans, groups(battle, seat)))
            lines += ["", f"Groups yet to act: {left or 'none'}"]
            lines.append(f"{counted(len(battle.precedents), 'precedent')}; /match status lists all")
        accepting = battle.auto_accept[seat]
        return [*lines, f"Auto-accept: {words.auto_accept(accepting) if accepting else 'off'}"]

    def errands(self, scene: Scene[View], seat: int) -> Sequence[Errand[Action]]:
        battle = scene.view.battle
        errands: list[Errand[Action]] = []
        if battle.phase == "muster":
            errands.append(Errand("s", "Scenario…", partial(build_scenario, scene), lasting=False))
        if battle.between_activations:
            offer = partial(build_offer, scene, seat)
            errands.append(Errand("d", "Offer a deal…", offer, lasting=False, confirm=True))
        if battle.between_activations and battle.phase == "fight" and battle.precedents:
            errands.append(Errand("p", "Precedents…", partial(build_strike, battle), confirm=True))
        return [*errands, Errand("a", "Auto-accept…", partial(build_auto_accept, battle, seat))]

    def suggestions(self, scene: Scene[View], seat: int) -> Sequence[Suggestion[Action]]:
        return questions.suggestions(scene.view.battle, seat)

    def build_label(self, scene: Scene[View]) -> str:
        battle = scene.view.battle
        if battle.bargain:
            return "Dispute some…" if battle.bargain.countered else "Other counter…"
        if battle.offer or battle.phase == "muster":
            return "Answer…"
        return {"deploy": "Place them…", "last_word": "Claim…"}.get(battle.phase, "Other order…")

    def build(self, scene: Scene[View], seat: int, draft: Draft) -> Action:
        battle = scene.view.battle
        if battle.bargain:
            return build_reply(battle, battle.bargain, draft)
        if battle.offer or battle.phase == "muster":
            answers = enumerate(self.suggestions(scene, seat))
            return draft.choose("Do you agree?", [Pick(n, s.label, s.action) for n, s in answers])
        if battle.phase == "deploy":
            return build_deployment(scene, seat, draft)
        return (build_offer if battle.phase == "last_word" else build_order)(scene, seat, draft)

    def read(self, scene: Scene[View], seat: int, text: str) -> Action:
        if seat not in scene.waiting:
            raise Refusal("It is not your turn. Offers and precedents are under More.")
        return read_action(text, scene.view.battle, seat)

    def phrase(self, scene: Scene[View], seat: int, action: Action) -> str:
        return write_action(action, scene.view.battle)

    def forecast(self, scene: Scene[View], seat: int, action: Action) -> Card:
        return preview(scene, seat, action)

    def gist(self, scene: Scene[View], seat: int, action: Action) -> str:
        return labels.gist(scene.view.battle, seat, action) if isinstance(action, Order) else ""

    def vocabulary(self, scene: Scene[View], seat: int) -> Sequence[str]:
        return questions.vocabulary(scene.view.battle, seat)

    def hopeless(self, scene: Scene[View], seat: int, action: Action) -> bool:
        return isinstance(action, Order) and labels.hopeless(scene.view.battle, seat, action)

    def asks(self, scene: Scene[View]) -> str:
        return questions.asks(scene.view.battle)


PRESENTER = FreeFormPresenter()
