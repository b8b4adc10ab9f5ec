"""Who comes with whom: the four 2d6 tables of groups."""

from dataclasses import dataclass
from enum import auto
from typing import NamedTuple

from rules.treasure_hunt.tables.creatures import Creature as C
from rules.treasure_hunt.tables.terms import Term


class Family(Term):
    BEAST = auto()
    HUMANOID = auto()
    MONSTER = auto()
    UNDEAD = auto()


class Band(NamedTuple):
    """So many of one creature, and as many more as a die of these sides shows."""

    creature: C
    fixed: int = 1
    die: int = 0


@dataclass(frozen=True)
class Group:
    first: Band
    for_three: tuple[Band, ...]
    for_four: tuple[Band, ...]
    replaces: bool = False
    """The larger parties' bands come instead of the first, not after it (TH-67)."""

    def bands(self, heroes: int) -> tuple[Band, ...]:
        if heroes <= 2:
            return (self.first,)
        more = self.for_three if heroes == 3 else self.for_four
        return more if self.replaces else (self.first, *more)


def _d2(creature: C, plus: int = 0) -> Band:
    return Band(creature, plus, 2)


def _d3(creature: C) -> Band:
    return Band(creature, 0, 3)


def _escorted(first: Band, escort: C | None = None) -> Group:
    """One more creature for each hero beyond two."""
    escort = escort or first.creature
    return Group(first, (Band(escort),), (Band(escort, 2),))


def _loner(for_four: Band) -> Group:
    return Group(Band(for_four.creature), (_d2(for_four.creature),), (for_four,), replaces=True)


def _mixed(first: Band, for_three: Band, *for_four: Band) -> Group:
    return Group(first, (for_three,), for_four)


_GOBLINS = _escorted(_d2(C.GOBLIN, 2), C.WOLF)

GROUPS = {
    Family.BEAST: (
        _loner(_d3(C.RUST_BEAST)),
        _escorted(_d2(C.SNAKE)),
        _loner(_d2(C.WORM, 1)),
        _escorted(_d2(C.BEETLE)),
        _escorted(_d3(C.BAT)),
        _escorted(_d3(C.SPIDER)),
        _escorted(_d3(C.WOLF)),
        _escorted(_d2(C.LIZARD)),
        _loner(_d2(C.SLUG, 1)),
        _escorted(_d3(C.SLIME)),
        _loner(_d3(C.CAVE_BEAR)),
    ),
    Family.HUMANOID: (
        _escorted(Band(C.CYCLOPS), C.WOLF),
        _mixed(_d3(C.DARK_DWARF), Band(C.DARK_DWARF), Band(C.GOLEM)),
        _mixed(Band(C.OGRE), _d2(C.GOBLIN), _d2(C.ORC)),
        _mixed(_d3(C.ORC), _d2(C.GOBLIN), Band(C.ORC), _d2(C.GOBLIN)),
        _GOBLINS,
        _escorted(_d2(C.TROGLODYTE, 2), C.LIZARD),
        _GOBLINS,
        _mixed(Band(C.CULTIST, 3), Band(C.CULTIST), Band(C.CULTIST), Band(C.DEMON)),
        _mixed(Band(C.TROLL), _d2(C.GOBLIN), _d2(C.GOBLIN), Band(C.ORC)),
        _mixed(_d2(C.DEEP_ELF, 1), Band(C.DEEP_ELF), Band(C.DEEP_ELF), Band(C.SPIDER)),
        _escorted(Band(C.MINOTAUR), C.DEEP_ELF),
    ),
    Family.MONSTER: (
        _escorted(Band(C.FUNGAL_BEAST), C.SLIME),
        _escorted(Band(C.CHIMERA), C.WOLF),
        _escorted(Band(C.DEMON), C.BAT),
        _escorted(Band(C.GORGON), C.SNAKE),
        _mixed(Band(C.FLOATING_BRAIN), Band(C.DEEP_ELF), Band(C.DEEP_ELF), Band(C.DARK_DWARF)),
        _escorted(Band(C.GOLEM), C.DARK_DWARF),
        _escorted(Band(C.GARGOYLE), C.BAT),
        _escorted(Band(C.EYE_MONSTER), C.SKELETON),
        _escorted(Band(C.MANTICORE), C.SPIDER),
        _escorted(Band(C.HYDRA), C.TROGLODYTE),
        _escorted(Band(C.DRAGON), C.LIZARD),
    ),
    Family.UNDEAD: (
        *[_escorted(_d3(C.ZOMBIE))] * 3,
        *[_escorted(_d3(C.SKELETON))] * 3,
        *[_escorted(Band(C.GHOST), C.SKELETON)] * 2,
        *[_escorted(Band(C.BANSHEE), C.ZOMBIE)] * 2,
        _escorted(Band(C.LICH), C.ZOMBIE),
    ),
}
"""Rows 2 to 12."""
