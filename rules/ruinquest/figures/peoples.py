"""Ranks, and the ten peoples with their special rules and tables."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import Field

from rules.core import Value
from rules.ruinquest.terms import Metal, People, Rank, Rune, Tag, Trait

MOST_BONUS = 9


class Standing(NamedTuple):
    wounds: int
    rolls: int
    free_rune: bool
    rf: int


STANDINGS: dict[Rank, Standing] = {
    "rabble": Standing(wounds=1, rolls=0, free_rune=False, rf=3),
    "warrior": Standing(wounds=2, rolls=0, free_rune=False, rf=5),
    "initiate": Standing(wounds=2, rolls=1, free_rune=False, rf=6),
    "runepriest": Standing(wounds=3, rolls=2, free_rune=True, rf=8),
    "runelord": Standing(wounds=3, rolls=3, free_rune=False, rf=10),
}


class Bonus(Value):
    to: Literal["TN", "damage"]
    amount: int = Field(ge=1, le=MOST_BONUS)
    against: tuple[Tag, ...] = ()
    """It applies to a target with any of these tags; with none, to every target."""

    def __str__(self) -> str:
        foes = f" against {' and '.join(self.against)}" if self.against else ""
        return f"+{self.amount} {self.to}{foes}"


@dataclass(frozen=True)
class Gift:
    """One thing that a table can give."""

    name: str
    wounds: int = 0
    parries: int = 0
    trait: Trait | None = None
    bonus: Bonus | None = None
    rune: Rune | None = None
    weapon: Metal | None = None
    armour: Metal | None = None


Result = tuple[Gift, ...]
"""A place in a table. Where it holds several gifts, the owner picks one."""


def _wounds(count: int) -> Gift:
    return Gift(f"+{count} wound{'s' * (count > 1)}", wounds=count)


def _trait(trait: Trait) -> Result:
    return (Gift(trait, trait=trait),)


def _bonus(to: Literal["TN", "damage"], amount: int, *against: Tag) -> Gift:
    bonus = Bonus(to=to, amount=amount, against=against)
    return Gift(str(bonus), bonus=bonus)


def _gear(metal: Metal) -> Result:
    return Gift(f"{metal} weapon", weapon=metal), Gift(f"{metal} armour", armour=metal)


def _runes(*runes: Rune) -> Result:
    return tuple(Gift(f"{rune} rune", rune=rune) for rune in runes)


GEAS = Gift("geas", wounds=2)
VERY_SMALL = Gift("very small")
HERO = Gift("hero", trait="hero")
HERO_CULTS: tuple[People, ...] = ("Kyger Litor", "Zorak Zoran")
_WOUND, _DAMAGE, _PARRY = _wounds(1), _bonus("damage", 1), Gift("parry", parries=1)
_DODGE = _trait("dodge")
_HATES_CHAOS = Bonus(to="damage", amount=1, against=("chaos",))


@dataclass(frozen=True)
class Ways:
    """What belonging to a people means."""

    member: str
    """What one of them is called."""
    special: str
    tags: tuple[Tag, ...] = ()
    hatred: Bonus | None = None
    priest_rune: Result = ()
    table: tuple[Result, ...] = ()


WAYS: dict[People, Ways] = {
    "Humakt": Ways(
        "Humakti",
        "Undead cause them no nerve or morale test. Never resurrected.",
        tags=("humakti",),
        priest_rune=_runes("Death"),
        table=(
            (_WOUND, _PARRY),
            (_DAMAGE,),
            (_bonus("damage", 1, "undead"),),
            (GEAS,),
            _gear("iron"),
            _runes("Death"),
        ),
    ),
    "Orlanth": Ways(
        "Orlanthi",
        "+1 damage against Lunars, but not their allies.",
        tags=("orlanthi",),
        hatred=Bonus(to="damage", amount=1, against=("lunar",)),
        priest_rune=_runes("Thunder", "Wind"),
        table=(
            _DODGE,
            _trait("hurl spear"),
            (_DAMAGE,),
            (_WOUND,),
            _gear("iron"),
            _runes("Thunder", "Wind"),
        ),
    ),
    "Storm Bull": Ways(
        "Storm Bull",
        "+1 damage against chaos.",
        hatred=_HATES_CHAOS,
        priest_rune=_runes("Storm"),
        table=(
            (_bonus("TN", 1, "chaos"),),
            (_DAMAGE,),
            (_WOUND,),
            _DODGE,
            _gear("iron"),
            _runes("Storm"),
        ),
    ),
    "Broos": Ways(
        "Broo",
        "Leaders, priests and lords add 1 to each table roll. Immune to disease.",
        tags=("chaos",),
        priest_rune=_runes("Chaos"),
        table=(
            _trait("spit acid"),
            (_WOUND,),
            _trait("fearsome"),
            _trait("tough"),
            _trait("causes disease"),
            (_PARRY,),
            (Gift("mark of chaos, a Chaos rune", rune="Chaos"),),
        ),
    ),
    "Kyger Litor": Ways(
        "Kyger Litor",
        "Unhindered by darkness.",
        tags=("troll",),
        priest_rune=_runes("Darkness"),
        table=(
            (_WOUND,),
            (_wounds(2),),
            (_DAMAGE,),
            (_PARRY,),
            _gear("lead"),
            _runes("Darkness"),
        ),
    ),
    "Zorak Zoran": Ways(
        "Zorak Zoran",
        "Unhindered by darkness. +1 damage against chaos.",
        tags=("troll",),
        hatred=_HATES_CHAOS,
        priest_rune=_runes("Darkness", "Death"),
        table=(
            (_WOUND,),
            (_DAMAGE, _bonus("damage", 2, "chaos")),
            _DODGE,
            _trait("fearsome"),
            _gear("lead"),
            _runes("Darkness", "Death"),
        ),
    ),
    "Trollkin": Ways(
        "Trollkin",
        "Unhindered by darkness. Afraid while in sunlight.",
        tags=("troll",),
        priest_rune=_runes("Darkness"),
        table=((_WOUND,), _DODGE, _DODGE, _trait("sun-proof"), (VERY_SMALL,), (HERO,)),
    ),
    "Ducks": Ways(
        "Duck",
        "Small, and at home in water. They take the tag, special rule, rune and table of "
        "Orlanth or Humakt. Before table rolls, each is fearless on a D6 of 4+.",
    ),
    "Lunars": Ways(
        "Lunar",
        "Inside the Glowline their weapons and armour count as iron. "
        "Once a game their leader may invoke the Red Moon.",
        tags=("lunar",),
        priest_rune=_runes("Moon"),
        table=(
            _trait("fearless"),
            (_WOUND,),
            (_DAMAGE,),
            (_bonus("TN", 1, "orlanthi", "humakti"),),
            _gear("iron"),
            _runes("Moon"),
        ),
    ),
    "Dragonewts": Ways(
        "Dragonewt",
        "Fearless. One mystic move each per game.",
        priest_rune=_runes("Draconic"),
        table=(
            (_WOUND,),
            _DODGE,
            (_PARRY,),
            _trait("two weapons"),
            _gear("iron"),
            _runes("Draconic"),
        ),
    ),
}
NO_WAYS = Ways("", "No special rule.")
