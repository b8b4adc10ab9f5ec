"""Arithmetic on pools and numbers."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any

from rules.notation.pools import Chain, Comparison, Pool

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


@dataclass(frozen=True, slots=True)
class Handful:
    """As many dice as other dice say: (2d6)d6."""

    count: Bracket
    dice: Pool | Chain


Expression = int | Pool | Chain | Arithmetic | Bracket | Negative | Handful


@dataclass(frozen=True, eq=False)
class Roll:
    expression: Expression
    repeats: int = 1
    test: Comparison | None = None
    """What the total must be to pass."""
    label: str = ""

    @cached_property
    def pools(self) -> tuple[Pool | Chain, ...]:
        """In the order in which they are written and thrown."""
        return tuple(term for term in terms(self.expression) if not isinstance(term, int))

    @property
    def counted(self) -> Pool | Chain | None:
        """The dice, if the whole result is a count of them."""
        whole = self.expression.dice if isinstance(self.expression, Handful) else self.expression
        if isinstance(whole, Chain) or (isinstance(whole, Pool) and whole.success):
            return whole
        return None

    @cached_property
    def pattern(self) -> str:
        """The arithmetic, with `{}` in the place of each pool."""
        return _pattern(self.expression)

    @cached_property
    def text(self) -> str:
        """How the roll was read. Read again, it gives the same roll, without its label."""
        once = self.pattern.format(*self.pools) + (f" total{self.test}" if self.test else "")
        return once if self.repeats == 1 else f"{self.repeats}x {once}"


def terms(expression: Expression) -> Iterator[int | Pool | Chain]:
    match expression:
        case Arithmetic(first, rest):
            yield from terms(first)
            for _, operand in rest:
                yield from terms(operand)
        case Bracket(inside) | Negative(inside):
            yield from terms(inside)
        case Handful(count, dice):
            yield from terms(count)
            yield dice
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
        case Handful(count, _):
            return _pattern(count) + "{}"
        case int():
            return str(expression)
        case _:
            return "{}"


def bounds(expression: Expression) -> tuple[float, float]:
    """No result lies outside these."""
    match expression:
        case Arithmetic(first, rest):
            span = bounds(first)
            for sign, term in rest:
                span = _combined(sign, span, bounds(term))
            return span
        case Bracket(inside):
            return bounds(inside)
        case Negative(inside):
            low, high = bounds(inside)
            return -high, -low
        case Handful(count, dice):
            fewest, most = bounds(replace(dice, count=int(bounds(count)[0]))), bounds(dice)
            return min(fewest[0], most[0]), max(fewest[1], most[1])
        case Chain():
            return 0, expression.count
        case Pool():
            faces, kept = expression.die.faces, len(expression.kept)
            low, high = expression.limited(faces[0]), expression.limited(faces[-1])
            if expression.success:
                low, high = -bool(expression.failure), 1
            if expression.explodes and kept:
                return (-inf if low < 0 else kept * low), inf
            return kept * low, kept * high
    return expression, expression


def _combined(
    sign: str, left: tuple[float, float], right: tuple[float, float]
) -> tuple[float, float]:
    endless = inf in map(abs, (*left, *right))
    if sign == "+":
        return left[0] + right[0], left[1] + right[1]
    if sign == "−":
        return left[0] - right[1], left[1] - right[0]
    if endless or (sign == "/" and right[0] <= 0 <= right[1]):
        return -inf, inf
    corners = [OPERATIONS[sign](one, other) for one in left for other in right]
    return min(corners), max(corners)


def with_pool(expression: Expression, old: Pool, new: Pool) -> Expression:
    match expression:
        case Arithmetic(first, rest):
            others = tuple((sign, with_pool(term, old, new)) for sign, term in rest)
            return Arithmetic(with_pool(first, old, new), others)
        case Bracket(inside) | Negative(inside):
            return type(expression)(with_pool(inside, old, new))
    return new if expression is old else expression
