from typing import Literal, get_args

from pydantic import Field

from rules.core import PlayerText, Value
from rules.mordheim.base_game.harm import Armour

Stat = Literal["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]
Role = Literal["hero", "henchmen", "hired_sword"]
Trait = Literal["leader", "large", "animal", "mounted", "fearless"]
Profile = dict[Stat, int]

STATS: tuple[Stat, ...] = get_args(Stat)
LONGEST_NAME = 32
MOST_LINES = 24
MOST_WARRIORS = 60


class Warrior(Value):
    """One line of a roster: a Hero, a hired sword or a whole henchman group."""

    name: PlayerText
    role: Role = "hero"
    size: int = 1
    profile: Profile = Field(default_factory=dict)
    xp: int | None = None
    armour: Armour = Armour()
    traits: tuple[Trait, ...] = ()


class Roster(Value):
    """What a seat brings. A name alone is enough to play."""

    name: PlayerText
    warriors: tuple[Warrior, ...] = ()
    stated_size: int | None = None
    stated_leadership: int | None = None
    stated_rating: int | None = None
    extra_dice: int = 0
    """For exploration."""

    @property
    def size(self) -> int | None:
        return self.stated_size or sum(warrior.size for warrior in self.warriors) or None

    @property
    def leadership(self) -> int | None:
        leaders = (w.profile.get("Ld") for w in self.warriors if "leader" in w.traits)
        return self.stated_leadership or next(leaders, None)

    @property
    def rating(self) -> int | None:
        if self.stated_rating or any(warrior.xp is None for warrior in self.warriors):
            return self.stated_rating
        each = (w.size * ((20 if "large" in w.traits else 5) + (w.xp or 0)) for w in self.warriors)
        return sum(each) or None
