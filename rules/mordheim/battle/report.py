"""Every action is a report from the table, which any seated player may make for any warband."""

from collections.abc import Iterator
from typing import Any, Literal

from rules.core import Chance, Dice, Event, Refusal, Value

Events = Iterator[Event]


class Report(Value):
    def check(self, battle: Any) -> None:
        """Refuses the report, on public facts alone, so that no refusal can leak a secret."""

    def play(self, battle: Any, dice: Dice) -> Events:
        """Plays a report that has passed its check."""
        raise NotImplementedError

    def chances(self, battle: Any) -> tuple[Chance, ...]:
        return ()

    def allowed(self, battle: Any) -> bool:
        try:
            self.check(battle)
        except Refusal:
            return False
        return True


class Reported(Event):
    kind: Literal["reported"] = "reported"
    seat: int


def require_between(what: str, value: float | None, low: float, high: float) -> None:
    if value is not None and not low <= value <= high:
        raise Refusal(f"{what} must be from {low:g} to {high:g}, not {value}.")
