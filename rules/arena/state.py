"""A match as it is stored, and as one seat sees it."""

from functools import lru_cache
from typing import Literal

from pydantic import Field

from rules.arena.builds import Build
from rules.board import INCH, Base, Board, Point, radius_of
from rules.core import Model, Value

SIZE = 48 * INCH
SQUARE = 3 * INCH
RADIUS = radius_of(25)
ROUNDS = 12


class Options(Value):
    boos: bool = True
    """The crowd boos a gladiator who spends a turn neither attacking nor closing in (AR-30)."""


class Entry(Value):
    build: Build | None = None
    """A build to start from, which everyone can see. Without one, a seat is dealt one in secret."""


class StandingOrders(Value):
    target: int | None = None
    """The enemy to strike whenever it is in contact."""
    overwatch: bool = True
    hit_and_run: Literal["others", "always", "never"] = "others"
    flee: str | None = None
    """A compass point for Hit and Run, in place of directly away."""
    wait: bool = False
    """An engaged turn waits for its player's go-ahead."""


class Gladiator(Model):
    """Everything here is public."""

    number: int
    seat: int
    build: Build
    at: Point
    wounds: int
    favour: int = 0
    inflicted: int = 0
    booed: int = 0
    concussed: bool = False
    blinded: bool = False
    fought: bool = False
    """It has been in a fight round during this round of the match."""
    fell: int | None = None
    """How many fell before it. Those slain in one step share a figure."""

    @property
    def alive(self) -> bool:
        return self.fell is None

    @property
    def base(self) -> Base:
        return Base(self.number, self.at, RADIUS, self.number)

    @property
    def weapon_skill(self) -> int:
        return 1 if self.blinded else self.build.profile.weapon_skill

    @property
    def ballistic_skill(self) -> int:
        return 1 if self.blinded else self.build.profile.ballistic_skill

    @property
    def initiative(self) -> int:
        """Without the Spear, as an Initiative test takes it."""
        return 1 if self.concussed else self.build.profile.initiative


class Arena(Model):
    """What the crowd can see. It is empty until every build is in."""

    options: Options
    gladiators: list[Gladiator] = Field(default_factory=list)
    """In turn order, which numbers them from 1."""
    round: int = 0
    active: int = 0
    over: bool = False

    def __getitem__(self, number: int) -> Gladiator:
        return self.gladiators[number - 1]

    @property
    def building(self) -> bool:
        return not self.gladiators and not self.over

    @property
    def living(self) -> list[Gladiator]:
        return [gladiator for gladiator in self.gladiators if gladiator.alive]

    @property
    def board(self) -> Board:
        return _board(tuple([(g.number, g.at) for g in self.gladiators if g.fell is None]))

    def of_seat(self, seat: int | None) -> Gladiator | None:
        return next((gladiator for gladiator in self.gladiators if gladiator.seat == seat), None)

    def opponents(self, gladiator: Gladiator) -> list[Gladiator]:
        """The enemies in contact with it, in number order."""
        if not gladiator.alive:
            return []
        return [self[base.number] for base in self.board.engaged_with(gladiator.base)]

    def remove(self, fallen: list[Gladiator]) -> None:
        before = len(self.gladiators) - len(self.living)
        for gladiator in fallen:
            gladiator.fell = before


@lru_cache(maxsize=64)
def _board(places: tuple[tuple[int, Point], ...]) -> Board:
    return Board(SIZE, SQUARE, (Base(number, at, RADIUS, number) for number, at in places))


class Seat(Model):
    build: Build
    entered: bool = False
    conceded: bool = False
    orders: StandingOrders = StandingOrders()


class State(Model):
    seats: list[Seat]
    arena: Arena


class View(Model):
    arena: Arena
    entered: tuple[int, ...]
    """The seats whose builds are in."""
    conceded: tuple[int, ...]
    seat: int | None = None
    build: Build | None = None
    """The seat's own: the one it entered, or until then the one it was dealt."""
    orders: StandingOrders | None = None

    @property
    def own(self) -> Gladiator | None:
        return self.arena.of_seat(self.seat)
