"""The floors, the Fortune counters on them, and the search for the chest."""

from fractions import Fraction
from typing import Literal

from rules.core import Chance, Dice, Event, Refusal
from rules.mordheim.battle.report import Events, Report
from rules.mordheim.battle.state import Chest, Who
from rules.mordheim.house.state import HIGHEST_FLOOR, House

FINDS_ON = 10
FIND_ODDS = Fraction(1, 6)


class FortuneCalled(Event):
    kind: Literal["fortune_called"] = "fortune_called"
    counters: int
    face: int | None
    """The D3, unless the number was agreed."""
    extra: int
    top_floor: int


class CountersPlaced(Event):
    kind: Literal["counters_placed"] = "counters_placed"
    counters: tuple[int, ...]
    floor: int


class FloorMeasured(Event):
    kind: Literal["floor_measured"] = "floor_measured"
    floor: int
    height: float


class CounterSearched(Event):
    kind: Literal["counter_searched"] = "counter_searched"
    who: Who
    counter: int
    faces: tuple[int, ...]
    """None are rolled for the last counter."""
    found: bool


def _require_counter(house: House, counter: int) -> None:
    if house.chest:
        raise Refusal("The chest has been found, so the counters are gone. Report who carries it.")
    if counter not in house.counters:
        left = ", ".join(map(str, house.counters))
        raise Refusal(f"There is no Fortune counter {counter} in the house. Left: {left}.")


class PlaceCounters(Report):
    kind: Literal["place_counters"] = "place_counters"
    counters: tuple[int, ...]
    floor: int

    def check(self, battle: House) -> None:
        if not self.counters:
            raise Refusal("Pick the counters that lie on that floor.")
        for counter in self.counters:
            _require_counter(battle, counter)
        floor = battle.require_floor(self.floor)
        if not floor.level and not any(each.collapsed for each in battle.floors):
            raise Refusal("Fortune counters start on the upper floors. Pick one of those.")

    def play(self, battle: House, dice: Dice) -> Events:
        battle.counters |= dict.fromkeys(self.counters, self.floor)
        yield CountersPlaced(counters=self.counters, floor=self.floor)


class MeasureFloor(Report):
    kind: Literal["measure_floor"] = "measure_floor"
    floor: int
    height: float

    def check(self, battle: House) -> None:
        floor = battle.require_floor(self.floor)
        if not floor.level:
            raise Refusal("Heights are measured from the ground floor. Pick an upper one.")
        heights = {f.level: f.height for f in battle.floors if f.building == floor.building}
        low, high = heights[floor.level - 1], heights.get(floor.level + 1, HIGHEST_FLOOR)
        if not low < self.height < high:
            raise Refusal(
                f"That floor must be above {low:g}″ and below {high:g}″. "
                "If its neighbour is wrong too, change that first."
            )

    def play(self, battle: House, dice: Dice) -> Events:
        battle.floors[self.floor].height = self.height
        yield FloorMeasured(floor=self.floor, height=self.height)


class SearchCounter(Report):
    """Allowed in any player's movement phase."""

    kind: Literal["search_counter"] = "search_counter"
    who: Who
    counter: int

    def check(self, battle: House) -> None:
        _require_counter(battle, self.counter)
        battle.require_standing(self.who, handy=True)
        if battle.turn:
            battle.require_turn(battle.turn.warband)
        if battle.times_done(f"search {self.who.warband}"):
            raise Refusal("A warband searches one counter a turn. Try again in the next.")

    def chances(self, battle: House) -> tuple[Chance, ...]:
        if len(battle.counters) == 1:
            return (Chance(of="find", odds=Fraction(1)),)
        return (Chance(of="find", odds=FIND_ODDS, need=FINDS_ON),)

    def play(self, battle: House, dice: Dice) -> Events:
        battle.mark_done(f"search {self.who.warband}")
        del battle.counters[self.counter]
        faces = dice.pool(2) if battle.counters else ()
        found = not faces or sum(faces) >= FINDS_ON
        if found:
            battle.counters.clear()
            battle.chest = Chest(found_at=self.counter, found_by=self.who.warband)
            battle.earn(self.who, "find")
        yield CounterSearched(who=self.who, counter=self.counter, faces=faces, found=found)


FortuneReport = PlaceCounters | MeasureFloor | SearchCounter
FortuneEvent = FortuneCalled | CountersPlaced | FloorMeasured | CounterSearched
