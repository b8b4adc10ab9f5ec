"""What can be put on a picture of the board."""

from collections.abc import Sequence
from typing import Literal

from rules.board import INCH, Base, Point, Square
from rules.core import Value

NEUTRAL = -1
"""The side of a model that no player owns."""

Terrain = Literal["rough", "water", "ruin", "rock", "zone", "goal"]
Way = Literal["move", "charge", "shot", "miss"]


class Token(Value):
    number: int
    at: Point
    radius: int
    side: int
    """0 to 11, or NEUTRAL. It sets the token's shape and colour."""
    caption: str = ""
    """A word or two beside the token, where there is room."""
    marks: Sequence[str] = ()
    """Conditions, such as "netted". Each is a badge with its first letter, and in the key."""
    health: int = 0
    wounds: int = 0
    """Pips under the token: a white one for each of `health`, then a red one for each wound."""
    state: Literal["ready", "active", "spent", "fallen"] = "ready"
    """Active has a halo, spent is dimmed, and fallen is only a cross."""

    @classmethod
    def of(cls, base: Base, **details: object) -> "Token":
        return cls.model_validate(base._asdict() | details)


class Patch(Value):
    """Squares of one terrain. A zone or a goal takes the colour of its side, if it has one."""

    terrain: Terrain
    squares: Sequence[Square]
    side: int | None = None
    name: str = ""
    """For the key, in place of the terrain's own name."""


class Trail(Value):
    """A move, a charge, or a shot that hit or missed, through two or more points."""

    way: Way
    points: Sequence[Point]


class Blast(Value):
    at: Point
    radius: int


def middle(square: Square) -> Point:
    """Where a figure stands on a grid of one-inch squares."""
    return Point(square.column * INCH + INCH // 2, square.row * INCH + INCH // 2)
