"""The attack die, its follow-up on a 1 or a 6, and damage."""

from fractions import Fraction
from functools import cache
from typing import Literal

from rules.core import Dice, Value, exact_odds
from rules.free_form.terms import Terms

Luck = Literal["fumble", "miss", "hit", "critical"]
Harm = Literal["unharmed", "knocked_down", "wounded", "down", "netted"]

CRITICAL_BONUS = 2
FATAL_WOUND = 3
BREAK_FREE = 5
DAMAGE_BANDS: tuple[tuple[int, Harm], ...] = ((5, "down"), (3, "wounded"), (1, "knocked_down"))
"""The lowest total for each result."""


class Throw(Value):
    face: int
    follow_up: int | None = None
    luck: Luck

    @property
    def succeeds(self) -> bool:
        return self.luck in ("hit", "critical")


class Damage(Value):
    face: int
    wounds: int
    """Those that the target already had."""
    total: int


class Blow(Value):
    """One attack die, resolved completely."""

    throw: Throw
    damage: Damage | None = None
    harm: Harm | None = None


def throw(need: int, dice: Dice) -> Throw:
    face = dice.d6()
    if face not in (1, 6):
        return Throw(face=face, luck="hit" if face >= need else "miss")
    follow_up = dice.d6()
    if face == 6:
        return Throw(face=6, follow_up=follow_up, luck="critical" if follow_up >= need else "hit")
    return Throw(face=1, follow_up=follow_up, luck="miss" if follow_up >= need else "fumble")


def strike(terms: Terms, wounds: int, dice: Dice) -> Blow:
    thrown = throw(terms.need, dice)
    if not thrown.succeeds:
        return Blow(throw=thrown)
    if terms.effect == "net":
        return Blow(throw=thrown, harm="netted")
    face = dice.d6()
    total = face + terms.mod + wounds + CRITICAL_BONUS * (thrown.luck == "critical")
    harm: Harm = next((harm for lowest, harm in DAMAGE_BANDS if total >= lowest), "unharmed")
    if harm == "wounded" and wounds + 1 >= FATAL_WOUND:
        harm = "down"
    return Blow(throw=thrown, damage=Damage(face=face, wounds=wounds, total=total), harm=harm)


@cache
def die_odds(terms: Terms, wounds: int = 0) -> dict[Luck | Harm, Fraction]:
    """The chance of each result of one die: a fumble, a miss, or the harm that it does."""

    def result(dice: Dice) -> Luck | Harm:
        blow = strike(terms, wounds, dice)
        return blow.harm or blow.throw.luck

    return exact_odds(result)
