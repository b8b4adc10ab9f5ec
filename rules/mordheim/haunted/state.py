from pydantic import Field

from rules.core import Model, Refusal
from rules.mordheim.battle.state import Battle, Who

STASHES_EACH = 3


class Possession(Model):
    stash: int
    """Where it began, which also tells one possessed henchman from another."""
    who: Who
    controller: int
    phase: int
    struggling: bool = False
    rolled_on: int | None = None
    """The turn of its last recovery roll."""


class Graveyard(Battle):
    stashes: list[int]
    """Those still on the table."""
    every_recovery: bool
    possessions: list[Possession] = Field(default_factory=list)
    phase: int = 0
    """Counts the movement phases in which a stash was taken."""
    mover: int | None = None
    """Whose movement phase that is, until the next recovery phase."""
    possessed_so_far: int = 0

    def possessed_among(self, who: Who) -> int:
        """How many of a roster line, or with no warrior named of a whole warband."""
        own = [p for p in self.possessions if p.who.warband == who.warband]
        return sum(who.warrior in (None, p.who.warrior) for p in own)

    def is_possessed(self, who: Who) -> bool:
        """Certainly possessed: so are all who stand of its line."""
        standing = self.warbands[who.warband].standing(who.warrior)
        return standing is not None and self.possessed_among(who) >= max(1, standing)

    def require_possession(self, stash: int) -> Possession:
        for possession in self.possessions:
            if possession.stash == stash:
                return possession
        raise Refusal("That warrior is not possessed. /match status lists those who are.")
