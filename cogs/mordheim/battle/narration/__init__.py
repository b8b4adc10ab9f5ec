"""Each kind of event registers how it is told."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from cogs.mordheim.battle.words import Names
from rules.core import Event

MOST_TURNING_POINTS = 8
GAP = "\n"
"""A blank line. Empty lines are left out, so that a line can be conditional."""


class Told:
    """The weightiest title heads the message, and the weightiest memories make the chronicle."""

    def __init__(self, title: str, *lines: str, weight: int = 1, memory: str = "") -> None:
        self.title, self.weight, self.memory = title, weight, memory
        self.lines = ["" if line == GAP else line for line in lines if line]


@singledispatch
def tell(event: Event, names: Names[Any]) -> Told:
    raise NotImplementedError(f"nothing tells a {type(event).__name__}")


def headline(told: Sequence[Told]) -> str:
    titled = [each for each in told if each.title]
    return max(titled, key=lambda each: each.weight).title if titled else ""


def turning_points(told: Sequence[Told]) -> list[str]:
    memories = [each for each in told if each.memory]
    kept = sorted(memories, key=lambda each: -each.weight)[:MOST_TURNING_POINTS]
    return [each.memory for each in memories if each in kept]
