"""The advance tables, for Heroes and hired swords, and for henchman groups."""

from typing import Literal, NamedTuple

from rules.core import Dice
from rules.mordheim.rosters.roster import STATS, Profile, Stat, Warrior

Gain = Stat | Literal["skill", "talent"]
MOST_HEROES = 6


class Row(NamedTuple):
    low: int
    high: int
    gains: tuple[Gain, ...]
    by_die: bool = False
    """A further D6 picks the first on 1-3, or else the second. Otherwise the owner picks."""


HERO_TABLE = (
    Row(2, 5, ("skill",)),
    Row(6, 6, ("S", "A"), by_die=True),
    Row(7, 7, ("WS", "BS")),
    Row(8, 8, ("I", "Ld"), by_die=True),
    Row(9, 9, ("W", "T"), by_die=True),
    Row(10, 12, ("skill",)),
)
HENCHMAN_TABLE = (
    Row(2, 4, ("I",)),
    Row(5, 5, ("S",)),
    Row(6, 7, ("WS", "BS")),
    Row(8, 8, ("A",)),
    Row(9, 9, ("Ld",)),
    Row(10, 12, ("talent",)),
)


class Advance(NamedTuple):
    throws: tuple[tuple[int, ...], ...]
    """Each 2D6. All but the last had to be rolled again."""
    gains: tuple[Gain, ...]
    """The owner picks one, if there are several. There are none when nothing can be raised."""
    face: int | None = None
    capped: bool = False
    """The roll named a characteristic that could go no higher."""


def open_to(warrior: Warrior, maxima: Profile) -> tuple[Stat, ...]:
    """The characteristics that can still rise. One that the roster does not give can."""
    spent = warrior.raised if warrior.role == "henchmen" else ()
    return tuple(s for s in STATS if s not in spent and warrior.profile.get(s, 0) < maxima[s])


def _row(table: tuple[Row, ...], throw: tuple[int, ...]) -> Row:
    return next(row for row in table if row.low <= sum(throw) <= row.high)


def hero_advance(free: tuple[Stat, ...], dice: Dice) -> Advance:
    throw = dice.pool(2)
    row = _row(HERO_TABLE, throw)
    face = dice.d6() if row.by_die else None
    named = row.gains if face is None else (row.gains[face > 3],)
    possible = tuple(gain for gain in row.gains if gain == "skill" or gain in free)
    gains = tuple(gain for gain in named if gain in possible) or possible or free or ("skill",)
    return Advance((throw,), gains, face, capped=gains != named)


def henchman_advance(free: tuple[Stat, ...], dice: Dice, *, talent: bool) -> Advance:
    allowed: set[Gain] = {*free, "talent"} if talent else {*free}
    throws = []
    while any(allowed.intersection(row.gains) for row in HENCHMAN_TABLE):
        throws.append(dice.pool(2))
        if gains := tuple(g for g in _row(HENCHMAN_TABLE, throws[-1]).gains if g in allowed):
            return Advance(tuple(throws), gains)
    return Advance((), ())


def shifted(warrior: Warrior, stat: Stat, by: int) -> Warrior:
    """Nothing falls below 1, and a characteristic that the roster does not give stays unknown."""
    if (value := warrior.profile.get(stat)) is None:
        return warrior
    profile = warrior.profile | {stat: max(min(value, 1), value + by)}
    return warrior.model_copy(update={"profile": profile})
