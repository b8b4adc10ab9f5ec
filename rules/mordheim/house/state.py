from typing import Literal

from pydantic import Field

from rules.core import Model, Refusal, Value
from rules.mordheim.battle.state import Battle, Carrier, Who

Danger = Literal["hit", "fall", "hole", "fear", "stumble", "melee"]
MOST_PERILS = 20
HIGHEST_FLOOR = 36


class Floor(Model):
    building: int
    level: int
    """0 is the ground."""
    height: float
    collapsed: bool = False
    holes: int = 0


class Peril(Value):
    """A mishap that waits for something only the players know."""

    id: int
    danger: Danger
    floor: int
    who: Who | None = None
    """None if it threatens whoever is there, and so stays open for any number of reports."""
    amount: float = 0
    """The Strength of a hit, or the inches of a fall or a stumble."""
    faced: tuple[Who, ...] = ()
    """Those who have rolled for it."""


class Trapped(Value):
    id: int
    who: Who
    since: int | None
    """The turn of the fall."""


class House(Battle):
    floors: list[Floor]
    """Building by building, from the ground up. Elsewhere a floor is its place in this list."""
    counters: dict[int, int | None]
    """Each Fortune counter still in play, and its floor once that is reported."""
    seven_results: bool
    perils: list[Peril] = Field(default_factory=list)
    basement: list[Trapped] = Field(default_factory=list)
    checks: int = 0
    mishaps: int = 0

    def intact(self, building: int) -> list[int]:
        floors = enumerate(self.floors)
        return [n for n, floor in floors if floor.building == building and not floor.collapsed]

    def below(self, floor: int) -> int | None:
        return max((n for n in self.intact(self.floors[floor].building) if n < floor), default=None)

    def above(self, floor: int) -> int | None:
        return min((n for n in self.intact(self.floors[floor].building) if n > floor), default=None)

    def drop_from(self, floor: int) -> float:
        """Inches down to the next intact floor."""
        below = self.below(floor)
        return 0 if below is None else self.floors[floor].height - self.floors[below].height

    def in_basement(self, who: Who) -> bool:
        """Certainly down there: so are all who stand of its line."""
        standing = self.warbands[who.warband].standing(who.warrior)
        down = sum(trapped.who == who for trapped in self.basement)
        return who.warrior is not None and down >= (standing or 1)

    def has_faced(self, peril: Peril, who: Who) -> bool:
        """Certainly: so has every one of its line."""
        line = self.warrior(who)
        return line is not None and peril.faced.count(who) >= line.size

    def require_floor(self, floor: int) -> Floor:
        if not 0 <= floor < len(self.floors):
            raise Refusal("There is no such floor. Pick one from the list.")
        if self.floors[floor].collapsed:
            raise Refusal("That floor has collapsed. Pick one that still stands.")
        return self.floors[floor]

    def require_peril(self, number: int, *dangers: Danger) -> Peril:
        for peril in self.perils:
            if peril.id == number and (not dangers or peril.danger in dangers):
                return peril
        raise Refusal("That mishap has been settled already.")

    def require_standing(self, who: Who, *, handy: bool = False) -> None:
        super().require_standing(who, handy=handy)
        if handy and self.in_basement(who):
            raise Refusal("That warrior is in the basement, and must climb out first.")

    def require_can_carry(self, carriers: list[Carrier], dragged: bool) -> None:
        if dragged:
            raise Refusal("In this scenario warriors carry the chest. Name one or two.")
