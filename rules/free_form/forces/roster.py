"""A force is a few roster lines, priced by base size alone."""

from dataclasses import dataclass
from typing import Literal

from rules.core import PlayerText, Refusal, Value

Size = Literal["small", "man", "large", "huge"]

MOST_MODELS = 40
MOST_WEAPONS = 4
USUAL_MOVE = 6
MOVES = range(1, 13)
RANGES = range(1, 49)
LONGEST_NAME = 24
LONGEST_DESCRIPTION = 100


@dataclass(frozen=True)
class Build:
    figure: str
    base_mm: int
    points: int


BUILDS: dict[Size, Build] = {
    "small": Build("Small figure", 10, 1),
    "man": Build("Man-sized figure", 10, 2),
    "large": Build("Any figure", 20, 4),
    "huge": Build("Any figure", 40, 8),
}


class Weapon(Value):
    name: PlayerText
    range: int
    """In inches."""


class RosterLine(Value):
    count: int = 1
    name: PlayerText
    size: Size
    move: int = USUAL_MOVE
    """In inches."""
    weapons: tuple[Weapon, ...] = ()
    description: PlayerText | None = None

    @property
    def points(self) -> int:
        """The cost of one model."""
        return BUILDS[self.size].points


class Force(Value):
    lines: tuple[RosterLine, ...]

    @property
    def points(self) -> int:
        return sum(line.count * line.points for line in self.lines)

    @property
    def models(self) -> int:
        return sum(line.count for line in self.lines)


def check_force(force: Force, limit: int) -> None:
    for line in force.lines:
        check_line(line)
    if not 1 <= force.models <= MOST_MODELS:
        raise Refusal(f"A force has 1 to {MOST_MODELS} models, and that one has {force.models}.")
    if force.points > limit:
        raise Refusal(
            f"That force costs {force.points} points, {force.points - limit} over the limit of "
            f"{limit}. Drop a model or agree a higher limit. "
            "Small costs 1, man 2, large 4 and huge 8."
        )


def check_line(line: RosterLine) -> None:
    if not 1 <= line.count <= MOST_MODELS:
        raise Refusal(f"The count must be 1 to {MOST_MODELS}, not {line.count}.")
    if line.move not in MOVES:
        raise Refusal(f"Move must be 1 to 12 inches, not {line.move}.")
    if len(line.weapons) > MOST_WEAPONS:
        raise Refusal(f"A model carries at most {MOST_WEAPONS} ranged weapons.")
    for name in (line.name, *(weapon.name for weapon in line.weapons)):
        if not 1 <= len(name) <= LONGEST_NAME:
            raise Refusal(f"A name takes 1 to {LONGEST_NAME} characters, not {len(name)}.")
    for weapon in line.weapons:
        if weapon.range not in RANGES:
            raise Refusal(f"The range of {weapon.name} must be 1 to 48 inches, not {weapon.range}.")
    if len({weapon.name.casefold() for weapon in line.weapons}) < len(line.weapons):
        raise Refusal("Two of its weapons share a name. Give each its own.")
    if len(line.description or "") > LONGEST_DESCRIPTION:
        raise Refusal(f"Keep a description to {LONGEST_DESCRIPTION} characters.")
