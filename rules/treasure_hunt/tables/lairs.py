"""A company's ladder: three sites, with two masters in each (CO-12)."""

from dataclasses import dataclass
from enum import auto
from typing import Literal

from rules.treasure_hunt.tables.areas import Site
from rules.treasure_hunt.tables.creatures import Creature
from rules.treasure_hunt.tables.groups import GROUPS, Family
from rules.treasure_hunt.tables.terms import Term


@dataclass(frozen=True)
class Realm:
    name: str
    site: Site
    reach_vs_ranged: Literal["printed", "exposed"]
    extra_hp: int = 0
    """For every creature but the master."""


TOLL_CELLARS = Realm("The Toll Cellars", Site.DUNGEON, "printed")
WEEPING_CAVES = Realm("The Weeping Caves", Site.CAVE, "exposed")
CINDER_THRONE = Realm("The Cinder Throne", Site.DUNGEON, "exposed", extra_hp=1)


class Master(Term):
    """In the order that they are met."""

    OLD_NEEDLES = auto()
    TOLLKEEPER = auto()
    MARL = auto()
    MOTHER_MANY = auto()
    CHANCELLOR = auto()
    VHARRA = auto()

    @property
    def label(self) -> str:
        return LAIRS[self].name


@dataclass(frozen=True)
class Lair:
    name: str
    """Its master's."""
    realm: Realm
    depth: int
    family: Family
    row: int
    hoard: int
    hp_a_hero: int = 1

    @property
    def creature(self) -> Creature:
        return GROUPS[self.family][self.row - 2].first.creature


LAIRS = {
    Master.OLD_NEEDLES: Lair("Old Needles", TOLL_CELLARS, 5, Family.MONSTER, 10, hoard=1),
    Master.TOLLKEEPER: Lair("The Tollkeeper", TOLL_CELLARS, 6, Family.HUMANOID, 12, hoard=1),
    Master.MARL: Lair("One-Eyed Marl", WEEPING_CAVES, 6, Family.HUMANOID, 2, hoard=2),
    Master.MOTHER_MANY: Lair("Mother Many", WEEPING_CAVES, 7, Family.MONSTER, 11, hoard=2),
    Master.CHANCELLOR: Lair("The Ash Chancellor", CINDER_THRONE, 7, Family.UNDEAD, 12, hoard=3),
    Master.VHARRA: Lair(
        "Vharra the Last", CINDER_THRONE, 8, Family.MONSTER, 12, hoard=5, hp_a_hero=2
    ),
}
