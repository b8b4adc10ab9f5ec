"""Moves belong to people, not seats: who held a seat at each line of the log."""

from collections.abc import Sequence

from bot.kit.context import Player
from bot.model.match import Line, Sheet, Tenure


class Tenures:
    def __init__(self, sheet: Sheet, log: Sequence[Line]) -> None:
        self._seats = sheet.seats
        recorded = {tenure.until: tenure for tenure in sheet.tenures}
        handovers = [line for line in log if line.cause == "replaced"]
        self._past = [
            recorded.get(line.line) or _unrecorded(sheet, handovers, line) for line in handovers
        ]

    def at(self, seat: int, line: int) -> Tenure:
        """On the very line on which a seat changes hands, it is already the newcomer's."""
        now = self._seats[seat]
        current = Tenure(seat=seat, user=now.user, name=now.name, until=line + 1)
        return next((t for t in self._past if t.seat == seat and line < t.until), current)

    def players_at(self, line: int) -> list[Player]:
        return [
            seat.model_copy(update={"name": self.at(number, line).name}).as_player()
            for number, seat in enumerate(self._seats)
        ]

    def maker(self, line: Line) -> int | None:
        """The person who made that move by hand, if one did."""
        by_hand = line.cause == "player" and line.seat is not None
        return self.at(line.seat or 0, line.line).user if by_hand else None


def _unrecorded(sheet: Sheet, handovers: Sequence[Line], line: Line) -> Tenure:
    """0.1.0 kept only the order of a seat's holders, and left the computer out of it."""
    assert line.seat is not None
    turns = [handover for handover in handovers if handover.seat == line.seat]
    holders = [user for user, seat in sheet.holders if seat == line.seat]
    complete = len(holders) == len(turns) + (sheet.seats[line.seat].user is not None)
    user = holders[turns.index(line)] if complete else None
    return Tenure(seat=line.seat, user=user, name="An earlier player", until=line.line)
