"""The nerve test, for fear, storms and morale."""

from fractions import Fraction

from rules.core import Value
from rules.ruinquest.combat.throws import Die, Roll, Thrower


class NerveTest(Value):
    need: int
    die: Die
    passed: bool


def nerve_need(rf: int) -> int:
    """A 10 always fails."""
    return min(rf, 9)


def try_nerve(rf: int, thrower: Thrower) -> NerveTest:
    need = nerve_need(rf)
    die = thrower.throw(Roll("nerve", tuple(int(face <= need) for face in range(1, 11)), need))
    return NerveTest(need=need, die=die, passed=die.face <= need)


def nerve_odds(rf: int) -> Fraction:
    return Fraction(nerve_need(rf), 10)
