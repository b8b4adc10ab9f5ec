"""Actions as the short texts that buttons and menus carry, such as "handle,take,17".

Posted buttons last for ever, so an action's fields keep their order, and new ones go last.
"""

from bot.kit.context import Desk
from bot.kit.steps.codes import OUT_OF_DATE as OUT_OF_DATE
from bot.kit.steps.codes import ActionCodes
from rules.core import Refusal
from rules.treasure_hunt.actions import Action
from rules.treasure_hunt.state import View

_CODES = ActionCodes[Action](Action)
encode, decode = _CODES.encode, _CODES.decode


def living_seats(desk: Desk[View]) -> list[int]:
    desk.require_seat()
    alive = [seat for seat in desk.seats if seat in desk.view().order]
    if not alive and any(desk.view().heroes[seat].arriving for seat in desk.seats):
        raise Refusal("Your hero is still on the way, and joins at the next camp.")
    if not alive and desk.view().shades:
        raise Refusal(
            "Your hero is a shade, who carries nothing. A shade can vote with the question's "
            "buttons, give Speed in a fight, and speak with Say…"
        )
    if not alive:
        raise Refusal("Your hero has died. You can follow the others with /match log.")
    return alive


def seat_meant(desk: Desk[View], seat: int | None) -> int:
    """The seat named, if it is alive; otherwise one of this person's that is owed an answer."""
    alive = living_seats(desk)
    if seat is not None:
        desk.require_seat(seat)
    return seat if seat in alive else min(alive, key=lambda own: own not in desk.waiting)
