"""Every die of a fight goes through a Thrower, which is where a rune can step in."""

from typing import Literal, NamedTuple

from rules.core import Dice, Value
from rules.ruinquest.terms import Rune

Purpose = Literal["hit", "location", "damage", "nerve", "initiative"]


class Roll(NamedTuple):
    """A die about to be thrown."""

    purpose: Purpose
    results: tuple[int, ...]
    """What each face would come to, higher being better for the roller: 1 for a success, the
    matrix modifier at a location, the wounds from a damage die."""
    need: int | None = None


class Reroll(Value):
    was: int
    rune: Rune
    by: int
    """The bearer's number."""


class Die(Value):
    face: int
    reroll: Reroll | None = None


class Thrower:
    """Lets every die stand."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def throw(self, roll: Roll) -> Die:
        return Die(face=self.dice.roll(len(roll.results)))


def worth_saving(roll: Roll, face: int, wounds: int) -> bool:
    """The standing order `save`: this damage die would remove the bearer, and another might not."""
    return roll.purpose == "damage" and min(roll.results) < wounds <= roll.results[face - 1]
