"""Who goes first. The two sides are 0 and 1."""

from collections.abc import Callable
from fractions import Fraction

from rules.core import Dice, Value
from rules.ruinquest.combat.throws import Die, Roll

Advantage = tuple[bool, bool]


class Initiative(Value):
    throws: tuple[tuple[Die, Die], ...]
    """All but the last were ties."""
    advantage: Advantage
    first: int


def roll_initiative(advantage: Advantage, dice: Dice) -> Initiative:
    return contest(advantage, lambda: (Die(face=dice.d6()), Die(face=dice.d6())))


def contest(advantage: Advantage, throw_both: Callable[[], tuple[Die, Die]]) -> Initiative:
    throws = []
    while True:
        one, other = throw_both()
        throws.append((one, other))
        if lead := one.face + advantage[0] - other.face - advantage[1]:
            return Initiative(throws=tuple(throws), advantage=advantage, first=int(lead < 0))


def initiative_roll(advantage: Advantage, side: int, rival_face: int) -> Roll:
    """A side's die against one already thrown: 1 to win, 0 to tie and -1 to lose."""
    level = rival_face + advantage[1 - side] - advantage[side]
    results = tuple((face > level) - (face < level) for face in range(1, 7))
    return Roll("initiative", results, level + 1)


def initiative_odds(advantage: Advantage) -> Fraction:
    """The chance that side 0 goes first."""
    results = [r for face in range(1, 7) for r in initiative_roll(advantage, 0, face).results]
    return Fraction(results.count(1), results.count(1) + results.count(-1))
