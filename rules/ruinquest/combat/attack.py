"""Everything that bears on an attack, and the numbers that follow from it."""

from functools import cache
from typing import Any, Literal

from pydantic import Field

from rules.core import Value
from rules.ruinquest.combat.throws import Roll
from rules.ruinquest.figures.figure import MOST_PARRIES, MOST_RF
from rules.ruinquest.terms import (
    ARMOURS,
    LOCATIONS,
    Armour,
    Location,
    Metal,
    Naturals,
    Suit,
    all_over,
    location_at,
)

SPLIT_RF = 10
MOST_MODIFIER = 40

MATRIX: dict[Metal, tuple[int, ...]] = {
    "bronze": (1, 0, 0, -1, -1),
    "lead": (1, 1, 0, 0, -1),
    "iron": (2, 1, 1, 0, 0),
}
"""Each weapon against each of ARMOURS."""

Modifiers = tuple[tuple[str, int], ...]
"""Each reason that applies, with what it adds."""


class Attack(Value):
    """By default, a bronze weapon against a shield and bronze armour."""

    rf: int = Field(ge=1, le=MOST_RF)
    weapon: Metal = "bronze"
    armour: Suit = all_over("bronze")
    ranged: bool = False
    split: bool = False
    two_weapons: bool = False
    lone_swing: int | None = None
    height: Literal[-3, 0, 3] = 0
    naturals: Naturals = "printed"

    shield: bool = True
    backstab: bool = False
    parries: int = Field(default=0, ge=0, le=MOST_PARRIES)
    very_small: bool = False
    hatred: int = Field(default=0, ge=0, le=MOST_MODIFIER)
    """The attacker's "+1 TN against" traits that match this target."""
    red_moon: bool = False
    darkness: bool = False
    afraid: bool = False
    diseased: bool = False
    modifier: int = Field(default=0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)

    damage: int = Field(default=0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)
    dodge: bool = False
    tough: bool = False

    fearsome: bool = False
    """The attacker must test its nerve first."""
    infects: bool = False

    def but(self, **changes: Any) -> "Attack":
        return self.model_copy(update=changes)

    def single(self, rf: int) -> "Attack":
        """One of its blows, taken alone."""
        return self.but(lone_swing=rf)

    @property
    def swings(self) -> tuple[int, ...]:
        """The RF that each of its blows starts from."""
        if self.lone_swing:
            return (self.lone_swing,)
        half = max(self.rf // 2, 1)
        main = (half, half) if self.split else (self.rf,)
        return (*main, half) if self.two_weapons and not self.ranged else main

    @property
    def nerve_due(self) -> bool:
        return self.fearsome and not self.ranged

    @property
    def hit_modifiers(self) -> Modifiers:
        melee = not self.ranged
        return _applying(
            ("no shield", 2 * (not self.shield)),
            ("backstab", 2 * (self.backstab and melee)),
            ("parry", -self.parries * melee),
            ("very small", -self.very_small),
            ("hated foe", self.hatred),
            ("Red Moon", int(self.red_moon)),
            ("darkness", -2 * self.darkness),
            ("afraid", -2 * self.afraid),
            ("diseased", -self.diseased),
            ("modifier", self.modifier),
        )

    @property
    def damage_modifiers(self) -> Modifiers:
        """All but the matrix, which waits for the location."""
        return _applying(
            ("bonus", self.damage),
            ("Red Moon", int(self.red_moon)),
            *defences(dodge=self.dodge, tough=self.tough),
        )

    @property
    def location_modifier(self) -> int:
        return 0 if self.ranged else self.height

    def target_number(self, rf: int) -> int:
        return rf + total(self.hit_modifiers)

    def armour_at(self, location: Location) -> Armour:
        return self.armour[LOCATIONS.index(location)]

    @property
    def location_roll(self) -> Roll:
        return _location_roll(self.weapon, self.armour, self.location_modifier)


def _applying(*lines: tuple[str, int]) -> Modifiers:
    return tuple(line for line in lines if line[1])


def defences(*, dodge: bool, tough: bool) -> Modifiers:
    return _applying(("dodge", -dodge), ("tough", -tough))


def total(modifiers: Modifiers) -> int:
    return sum(amount for _, amount in modifiers)


def wounds_from(damage: int) -> int:
    return 0 if damage <= 2 else 1 if damage <= 4 else 2


@cache
def hit_roll(target_number: int, naturals: Naturals) -> Roll:
    """As printed, a 1 always misses and a 10 always hits."""
    one, ten = (0, 1) if naturals == "printed" else (1, 0)
    between = (int(face <= target_number) for face in range(2, 10))
    return Roll("hit", (one, *between, ten), target_number)


@cache
def _location_roll(weapon: Metal, armour: Suit, modifier: int) -> Roll:
    struck = (armour[LOCATIONS.index(location_at(face + modifier))] for face in range(1, 11))
    return Roll("location", tuple(MATRIX[weapon][ARMOURS.index(piece)] for piece in struck))


@cache
def damage_roll(modifier: int) -> Roll:
    return Roll("damage", tuple(wounds_from(face + modifier) for face in range(1, 7)))
