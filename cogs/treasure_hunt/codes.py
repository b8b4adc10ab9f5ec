"""Actions as the short texts that buttons and menus carry, such as "handle,take,17".

Posted buttons last for ever, so an action's fields keep their order, and new ones go last.
"""

from typing import get_args

from bot.kit.cards import Press
from bot.kit.context import Desk
from rules.core import Refusal
from rules.treasure_hunt.actions import Action
from rules.treasure_hunt.state import View

OUT_OF_DATE = "That button is out of date. /match status shows the open question."

_ACTIONS = {action.model_fields["kind"].default: action for action in get_args(Action)}


def encode(action: Action) -> str:
    fields = action.model_dump().values()
    return ",".join("" if value is None else str(value) for value in fields).rstrip(",")


def decode(code: str) -> Action:
    values = code.split(",")
    try:
        kind = _ACTIONS[values[0]]
        fields = zip(kind.model_fields, values, strict=False)
        action: Action = kind.model_validate({name: value for name, value in fields if value})
    except (KeyError, ValueError):
        raise Refusal(OUT_OF_DATE) from None
    return action


def word(press: Press, index: int) -> str:
    return press.args[index] if index < len(press.args) else ""


def number(press: Press, index: int) -> int | None:
    text = word(press, index)
    return int(text) if text.isdecimal() else None


def picked(press: Press, index: int) -> str:
    """What was chosen from a menu, or else what a button carries at that place."""
    return press.values[0] if press.values else word(press, index)


def living_seats(desk: Desk[View]) -> list[int]:
    desk.require_seat()
    alive = [seat for seat in desk.seats if seat in desk.view().order]
    if not alive:
        raise Refusal("Your hero has died. You can follow the others with /match log.")
    return alive


def seat_meant(desk: Desk[View], seat: int | None) -> int:
    """The seat named, if it is alive; otherwise one of this person's that is owed an answer."""
    alive = living_seats(desk)
    if seat is not None:
        desk.require_seat(seat)
    return seat if seat in alive else min(alive, key=lambda own: own not in desk.waiting)
