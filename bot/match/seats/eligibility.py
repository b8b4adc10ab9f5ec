"""Who may take a seat in a running match."""

import hmac

from bot.match.sitting import Sitting
from bot.model.match import Sheet
from rules.core import Refusal


def mark_of(sheet: Sheet, user: int) -> str:
    """Recognises a forgotten user if they come back. Short, so that it cannot name them."""
    return hmac.new(bytes.fromhex(sheet.seed), f"user {user}".encode(), "sha256").hexdigest()[:4]


def _has_held_another(sheet: Sheet, user: int, seat: int) -> bool:
    held = {s for u, s in sheet.holders if u == user}
    held |= {s for mark, s in sheet.forgotten if mark == mark_of(sheet, user)}
    return bool(held - {seat})


def require_no_other_secrets(sitting: Sitting, user: int, seat: int) -> None:
    if sitting.game.has_secrets and _has_held_another(sitting.sheet, user, seat):
        raise Refusal("This game has secrets, so nobody who has held one seat can take another.")


def require_may_take(sitting: Sitting, user: int, seat: int, offered_by: int | None) -> None:
    sheet, holder = sitting.sheet, sitting.sheet.seats[seat]
    if holder.user == user:
        raise Refusal("That player already has this seat.")
    require_no_other_secrets(sitting, user, seat)
    if sheet.seats_of(user) and not sitting.presenter.extra_seat:
        raise Refusal("In this game each player has one seat, and that player has one already.")
    unasked = holder.control != "computer" and offered_by != holder.user
    if sitting.is_contest and unasked and _has_held_another(sheet, user, seat):
        raise Refusal("Nobody can take over a rival's seat, unless that rival offers it.")
