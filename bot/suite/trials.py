"""One step of a game, played on dice that can be thrown again with a single face changed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.core import Dice, Refusal, SeededDice, Step

DICE_CHANGED = 3

_Play = Callable[[Dice], Step[Any, Any]]


class _NudgedDice(SeededDice):
    def __init__(self, seed: int, nudged: int | None) -> None:
        super().__init__(seed)
        self._nudged = nudged
        self.sides: list[int] = []

    def roll(self, sides: int) -> int:
        face, place = super().roll(sides), len(self.sides)
        self.sides.append(sides)
        return face % sides + 1 if place == self._nudged else face


@dataclass(frozen=True)
class Trial:
    play: _Play
    seed: int
    step: Step[Any, Any] | None
    """None if it was refused."""
    sides: list[int]
    """Of each die that it drew."""

    @classmethod
    def of(cls, play: _Play, seed: int, nudged: int | None = None) -> "Trial":
        dice = _NudgedDice(seed, nudged)
        try:
            return cls(play, seed, play(dice), dice.sides)
        except Refusal:
            return cls(play, seed, None, dice.sides)

    @property
    def reveals(self) -> bool:
        return self.step is not None and self.step.reveals

    def with_other_dice(self, whim: Dice) -> list["Trial"]:
        places = whim.shuffled(range(len(self.sides)))[:DICE_CHANGED]
        return [Trial.of(self.play, self.seed, place) for place in places]
