"""A side's figures, and a ready-made warband for each people."""

from functools import cache
from typing import Any, NamedTuple

from pydantic import Field

from rules.core import Refusal, ScriptedDice, Value
from rules.ruinquest.figures.figure import Figure, recruit
from rules.ruinquest.figures.peoples import STANDINGS
from rules.ruinquest.figures.rolling import Making
from rules.ruinquest.terms import RANKS, People, Rank, Suit, Trait, all_over

MOST_FIGURES = 12


class Member(Value):
    figure: Figure
    fresh: bool = False
    """Its traits are still to be rolled, with the match's dice, taking the first of each "or"."""

    @classmethod
    def to_roll(cls, figure: Figure) -> "Member":
        gifted = figure.parries or figure.bonuses or figure.runes or figure.geas
        if gifted or figure.wounds > STANDINGS[figure.rank].wounds:
            raise Refusal(
                f"{figure.name} has its traits already. Enlist it as it is, or give only a people, "
                "rank, RF and kit to roll on."
            )
        return cls(figure=figure, fresh=True)


class Warband(Value):
    members: tuple[Member, ...] = Field(min_length=1, max_length=MOST_FIGURES)
    leader: int | None = None
    """The leader's place among the members, if its owner chose one."""

    @property
    def leads(self) -> int:
        """The chosen leader's place; or else by rank, then RF, then the first listed."""
        figures = [member.figure for member in self.members]
        if self.leader is not None and 0 <= self.leader < len(figures):
            return self.leader
        return max(range(len(figures)), key=lambda n: (RANKS.index(figures[n].rank), figures[n].rf))

    def joined_by(self, *members: Member) -> "Warband":
        if len(self.members) + len(members) > MOST_FIGURES:
            raise Refusal(f"A warband holds {MOST_FIGURES} figures at most. Dismiss some first.")
        return Warband(members=(*self.members, *members), leader=self.leader)

    def keeping(self, places: list[int]) -> "Warband":
        kept = [place for place in range(len(self.members)) if place in places]
        if not kept:
            raise Refusal("A warband needs at least one figure. Add another first.")
        leader = kept.index(self.leader) if self.leader in kept else None
        return Warband(members=tuple(self.members[place] for place in kept), leader=leader)


class _Recruit(NamedTuple):
    name: str
    rank: Rank
    armour: Suit
    kit: tuple[Trait, ...] = ("shield",)
    faces: tuple[int, ...] = ()
    """The dice that made the ready-made figure."""


_BRONZE, _LEATHER, _BARE = all_over("bronze"), all_over("leather"), all_over("none")
_CUIRASS: Suit = ("leather", "bronze", "bronze", "leather", "bronze")
_LEAD_PLATE: Suit = ("leather", "lead", "lead", "leather", "lead")
_HIDES: Suit = ("none", "leather", "leather", "none", "leather")

_ROSTERS: dict[People, tuple[_Recruit, ...]] = {
    "Orlanth": (
        _Recruit("Harvald", "runepriest", _BRONZE, faces=(3, 4)),
        _Recruit("Ernava", "initiate", _CUIRASS, faces=(2,)),
        _Recruit("Korl", "initiate", _CUIRASS, faces=(1,)),
        _Recruit("Brand", "warrior", _CUIRASS),
        _Recruit("Jorra", "warrior", _LEATHER, ("bow",)),
    ),
    "Lunars": (
        _Recruit("Valeria", "runepriest", _BRONZE, faces=(2, 3)),
        _Recruit("Cassus", "initiate", _BRONZE, faces=(4,)),
        _Recruit("Tullia", "initiate", _BRONZE, faces=(1,)),
        _Recruit("Drusan", "warrior", _CUIRASS),
        _Recruit("Pelor", "warrior", _LEATHER, ("bow",)),
    ),
    "Humakt": (
        _Recruit("Sarostar", "runelord", _BRONZE, faces=(4, 7, 5, 6)),
        _Recruit("Yanna", "initiate", _BRONZE, faces=(2,)),
        _Recruit("Dorn", "initiate", _BRONZE, faces=(1,)),
        _Recruit("Hrolf", "warrior", _BRONZE),
        _Recruit("Wick", "rabble", _LEATHER),
    ),
    "Storm Bull": (
        _Recruit("Bolgar", "runepriest", _CUIRASS, ("shield", "mounted"), (2, 3)),
        _Recruit("Urrka", "initiate", _CUIRASS, faces=(3,)),
        _Recruit("Thrum", "initiate", _CUIRASS, faces=(2,)),
        _Recruit("Gorm", "warrior", _CUIRASS),
        _Recruit("Hask", "warrior", _CUIRASS),
    ),
    "Broos": (
        _Recruit("Gashgore", "runepriest", _CUIRASS, faces=(2, 4)),
        _Recruit("Scab", "initiate", _HIDES, faces=(1,)),
        _Recruit("Maggot", "initiate", _HIDES, faces=(4,)),
        _Recruit("Festur", "initiate", _HIDES, faces=(2,)),
        _Recruit("Bile", "warrior", _HIDES),
        _Recruit("Runt", "warrior", _HIDES),
    ),
    "Kyger Litor": (
        _Recruit("Ugga", "runepriest", _LEAD_PLATE, faces=(1, 3)),
        _Recruit("Borz", "initiate", _LEAD_PLATE, faces=(2,)),
        _Recruit("Kagg", "initiate", _LEAD_PLATE, faces=(4,)),
        _Recruit("Mulg", "warrior", _LEATHER, ("shield", "sling")),
    ),
    "Zorak Zoran": (
        _Recruit("Zagrak", "runelord", _LEAD_PLATE, faces=(1, 4, 6)),
        _Recruit("Grish", "initiate", _LEAD_PLATE, faces=(2,)),
        _Recruit("Vork", "initiate", _LEAD_PLATE, faces=(3,)),
        _Recruit("Nazz", "warrior", _LEATHER),
    ),
    "Trollkin": (
        _Recruit("Big Nib", "runepriest", _LEATHER, faces=(6, 1, 2)),
        _Recruit("Snik", "initiate", _HIDES, faces=(5,)),
        _Recruit("Grub", "initiate", _HIDES, faces=(2,)),
        _Recruit("Weevil", "warrior", _HIDES),
        _Recruit("Tick", "rabble", _BARE, ("sling",)),
        _Recruit("Flea", "rabble", _BARE, ("sling",)),
    ),
    "Ducks": (
        _Recruit("Mallard", "runepriest", _BRONZE, faces=(5, 1, 4)),
        _Recruit("Teal", "initiate", _CUIRASS, faces=(4, 3)),
        _Recruit("Wigeon", "initiate", _CUIRASS, faces=(2, 2)),
        _Recruit("Eider", "rabble", _CUIRASS, faces=(6,)),
        _Recruit("Smew", "warrior", _LEATHER, ("sling",), (1,)),
    ),
    "Dragonewts": (
        _Recruit("Ssarrath", "runepriest", _BRONZE, faces=(4, 1)),
        _Recruit("Ixxil", "initiate", _CUIRASS, faces=(3,)),
        _Recruit("Khess", "initiate", _CUIRASS, faces=(2,)),
        _Recruit("Tzik", "warrior", _HIDES, ()),
        _Recruit("Oss", "warrior", _LEATHER, ("bow",)),
    ),
}
READY_MADE: tuple[People, ...] = tuple(_ROSTERS)


def is_ready_made(warband: Warband) -> bool:
    """Whether its figures are just those of a people's warband, freshly rolled or not."""
    first = warband.members[0]
    people = first.figure.people
    return people is not None and warband.members == ready_made(people, fresh=first.fresh).members


@cache
def ready_made(people: People, *, fresh: bool = False) -> Warband:
    """With `fresh`, the same ranks and kit, but with every trait still to be rolled."""
    members = []
    for name, rank, armour, kit, faces in _ROSTERS[people]:
        look: dict[str, Any] = {"size": "small"} if people == "Trollkin" else {}
        figure = recruit(people, rank, name=name, armour=armour, traits=kit, **look)
        if not fresh:
            figure = Making(figure, ScriptedDice(*faces)).finish()
        members.append(Member(figure=figure, fresh=fresh))
    return Warband(members=tuple(members))
