"""Whether a side may take an action now."""

from rules.board import require_square
from rules.core import Refusal
from rules.ruinquest.skirmish.actions import (
    Action,
    Advance,
    Aim,
    Channel,
    Concede,
    Instruct,
    Order,
    Place,
    Spend,
)
from rules.ruinquest.skirmish.battle import Aiming, Asked, Battle, Channelling, Rerolling
from rules.ruinquest.skirmish.plans import check_effect, check_target, plan_order, yet_to_act
from rules.ruinquest.skirmish.standpoint import Standpoint

_OWED = {
    "deploying": (("place", "ready"), "finish deploying"),
    "acting": (("order", "advance", "end_turn"), "give a figure its order, or end the turn"),
    "invoking": (("invoke",), "say whether to invoke the Red Moon"),
    "aiming": (("aim",), "pick the target of the next blow"),
    "channelling": (("channel",), "use the effect that the rune rolled, or let it go"),
    "rerolling": (("spend",), "say whether to spend a rune on a reroll"),
}


def open_question(battle: Battle) -> Asked:
    if battle.asked is None:
        raise Refusal("The battle is over. Start another with /ruinquest start.")
    return battle.asked


def require_answer(battle: Battle, side: int, kind: str) -> Asked:
    """The open question, if this side may answer it with that kind of action."""
    asked = open_question(battle)
    answers, owed = _OWED[asked.kind]
    if side != asked.side:
        raise Refusal(f"It is not your turn. The other side must {owed}.")
    if kind not in answers:
        raise Refusal(f"That cannot be done now. First {owed}.")
    return asked


def check(battle: Battle, side: int, action: Action) -> None:
    """Raises a Refusal, or else the action can be played."""
    if isinstance(action, Concede | Instruct):
        open_question(battle)
        if isinstance(action, Instruct) and action.figure is not None:
            battle.find(action.figure, side)
        return
    asked = require_answer(battle, side, action.kind)
    match action, asked:
        case Order(), _:
            plan_order(battle, side, action)
        case Advance(), _:
            _check_advance(battle, side, action)
        case Place(), _:
            _check_place(battle, side, action)
        case Aim(), Aiming():
            check_target(Standpoint(battle, battle[asked.figure]), action.target, asked.mode)
        case Channel(), Channelling() if action.effect:
            stand = Standpoint(battle, battle[asked.figure])
            check_effect(stand, asked.rune, action.effect, action.target)
        case Spend(), Rerolling() if action.rune not in (None, *battle[asked.figure].runes):
            bearer = battle[asked.figure]
            raise Refusal(f"{bearer} has no {action.rune} rune. It has: {', '.join(bearer.runes)}.")


def _check_advance(battle: Battle, side: int, advance: Advance) -> None:
    if not advance.figures or len({*advance.figures}) < len(advance.figures):
        raise Refusal("Name each figure that should advance, once.")
    for number in advance.figures:
        fighter = yet_to_act(battle, side, number)
        if battle.active and battle.active.figure == number:
            raise Refusal(f"{fighter} is partway through its activation. Give it its own order.")
        if Standpoint(battle, fighter).engaged_with():
            raise Refusal(f"{fighter} is engaged. Give it its own order.")


def _check_place(battle: Battle, side: int, place: Place) -> None:
    battle.find(place.figure, side)
    require_square(place.to, battle.field.columns, battle.field.rows)
    if place.to.row not in (rows := sorted(battle.home_rows(side))):
        raise Refusal(
            f"Your side deploys in rows {rows[0] + 1}-{rows[-1] + 1}. Pick a square there."
        )
