"""Arithmetic on pools and numbers."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.notation.pools import Chain, Pool

OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True, slots=True)
class Arithmetic:
    """Worked from left to right: a run of + and −, or a run of × and /."""

    first: "Expression"
    rest: tuple[tuple[str, "Expression"], ...]


@dataclass(frozen=True, slots=True)
class Bracket:
    inside: "Expression"


@dataclass(frozen=True, slots=True)
class Negative:
    inside: "Expression"


Expression = int | Pool | Chain | Arithmetic | Bracket | Negative


@dataclass(frozen=True, eq=False)
class Roll:
    expression: Expression
    repeats: int = 1

    @cached_property
    def pools(self) -> tuple[Pool | Chain, ...]:
        """In the order in which they are written and thrown."""
        return tuple(term for term in terms(self.expression) if not isinstance(term, int))

    @cached_property
    def pattern(self) -> str:
        """The arithmetic, with `{}` in the place of each pool."""
        return _pattern(self.expression)

    @cached_property
    def text(self) -> str:
        """How the roll was read. Read again, it gives the same roll."""
        once = self.pattern.format(*self.pools)
        return once if self.repeats == 1 else f"{self.repeats}x {once}"


def terms(expression: Expression) -> Iterator[int | Pool | Chain]:
    match expression:
        case Arithmetic(first, rest):
            yield from terms(first)
            for _, operand in rest:
                yield from terms(operand)
        case Bracket(inside) | Negative(inside):
            yield from terms(inside)
        case _:
            yield expression


def _pattern(expression: Expression) -> str:
    match expression:
        case Arithmetic(first, rest):
            return _pattern(first) + "".join(f" {sign} {_pattern(term)}" for sign, term in rest)
        case Bracket(inside):
            return f"({_pattern(inside)})"
        case Negative(inside):
            return f"−{_pattern(inside)}"
        case int():
            return str(expression)
        case _:
            return "{}"
