"""An offer to the opponent: the effect of a feat, new objectives, a claim or a result."""

from bot.kit.context import Scene
from cogs.board import Draft, Pick, ask_move
from cogs.free_form import words
from cogs.free_form.panels.asking import ask_any_square, ask_many, model_picks
from cogs.free_form.panels.setting_up import ask_objectives
from rules.board import INCH
from rules.free_form.actions import (
    Claim,
    Deal,
    EditModels,
    EditObjectives,
    EditPlace,
    EditRuin,
    Offer,
    Result,
)
from rules.free_form.battle import SEATS, Battle, View
from rules.free_form.scenarios.scenario import Custom

_LONGEST_SHIFT = 24 * INCH
_KINDS = {
    "c": "Claim my objective",
    "m": "Harm or help models…",
    "p": "Move a model…",
    "u": "Raise or flatten a ruin…",
    "o": "Change objectives…",
    "r": "Agree a result…",
}


def build_offer(scene: Scene[View], seat: int, draft: Draft) -> Offer:
    return Offer(deal=_ask_deal(scene, seat, draft))


def _ask_deal(scene: Scene[View], seat: int, draft: Draft) -> Deal:
    battle = scene.view.battle
    claims = [goal.text for goal in battle.scenario.objectives[seat] if isinstance(goal, Custom)]
    kinds = [Pick(key, label, key) for key, label in _KINDS.items() if claims or key != "c"]
    match draft.choose("What do you ask your opponent to agree to?", kinds):
        case "c":
            picks = [Pick(place, text, text) for place, text in enumerate(claims)]
            return Claim(text=draft.choose("Which is done?", picks))
        case "m":
            changes = [
                Pick(place, f"{verb.capitalize()}…", change)
                for place, (change, verb) in enumerate(words.CHANGES.items())
            ]
            change = draft.choose("Do what?", changes)
            picks_of_side = _of_a_side(scene, battle, draft)
            return EditModels(models=tuple(ask_many(draft, "Whom?", picks_of_side)), change=change)
        case "p":
            number, board = draft.choose("Whom?", _of_a_side(scene, battle, draft)), battle.board()
            move = ask_move(draft, board, board[number], _LONGEST_SHIFT, battle.names())
            if getattr(move, "length", 0) is None:
                move = move.model_copy(update={"length": _LONGEST_SHIFT})
            return EditPlace(models=(number,), move=move)
        case "u":
            square = ask_any_square(draft, battle, "In which square?")
            return EditRuin(square=square, standing=square not in battle.scenario.ruins)
        case "o":
            return EditObjectives(objectives=ask_objectives(scene, draft).objectives)
    results: list[Pick[int | None]] = [Pick(s, f"{words.player(scene, s)} wins", s) for s in SEATS]
    return Result(winner=draft.choose("Which result?", [Pick("d", "A draw", None), *results]))


def _of_a_side(scene: Scene[View], battle: Battle, draft: Draft) -> list[Pick[int]]:
    side = draft.choose("Whose?", [Pick(seat, words.player(scene, seat), seat) for seat in SEATS])
    return model_picks(battle, (figure.number for figure in battle.fielded(side)))
