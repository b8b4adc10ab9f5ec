"""The mishap chart."""

from typing import Literal

from rules.core import Dice, Event
from rules.mordheim.battle.report import Events
from rules.mordheim.battle.state import Who
from rules.mordheim.house.perils import threaten
from rules.mordheim.house.state import House, Peril

Mishap = Literal["collapse", "shake", "bonk", "snap", "close_shave", "whoops", "ouchie"]

SEVEN: tuple[Mishap, ...] = ("collapse", "shake", "bonk", "snap", "close_shave", "whoops", "ouchie")
BONK_STRENGTH = 3
OUCHIE_STRENGTH = 1


class MishapRolled(Event):
    kind: Literal["mishap_rolled"] = "mishap_rolled"
    who: Who
    floor: int
    faces: tuple[int, ...]
    mishap: Mishap
    nothing_above: bool = False
    """It was Collapse!, with no floor left to fall."""
    inches: int | None = None
    """The D3 of a Close shave! or a Whoops!; in combat a Whoops! has none."""
    clock: int | None = None


class Collapsed(Event):
    kind: Literal["collapsed"] = "collapsed"
    floor: int
    onto: int
    inches: float
    counters: tuple[int, ...]


def roll_chart(dice: Dice, *, seven_results: bool) -> tuple[tuple[int, ...], Mishap]:
    if seven_results:
        face = dice.roll(7)
        return (face,), SEVEN[face - 1]
    face = dice.d6()
    if face == 2:
        second = dice.d6()
        return (face, second), "shake" if second <= 3 else "bonk"
    return (face,), "collapse" if face == 1 else SEVEN[face]


def befall(house: House, who: Who, floor: int, dice: Dice, *, engaged: bool) -> Events:
    house.mishaps += 1
    faces, mishap = roll_chart(dice, seven_results=house.seven_results)
    giving_way = floor if house.floors[floor].level else house.above(floor)
    nothing_above = mishap == "collapse" and giving_way is None
    moves = mishap == "close_shave" or (mishap == "whoops" and not engaged)
    inches = dice.roll(3) if moves else None
    yield MishapRolled(
        who=who,
        floor=floor,
        faces=faces,
        mishap="bonk" if nothing_above else mishap,
        nothing_above=nothing_above,
        inches=inches,
        clock=dice.roll(12) if mishap == "close_shave" else None,
    )
    match mishap:
        case "collapse" if giving_way is not None:
            yield from _collapse(house, giving_way, who, dice)
        case "collapse" | "bonk":
            yield from threaten(house, "hit", floor, who, BONK_STRENGTH, dice)
        case "ouchie":
            yield from threaten(house, "hit", floor, who, OUCHIE_STRENGTH, dice)
        case "shake" if not _shaking(house, house.floors[floor].building):
            yield from threaten(house, "fear", floor, None, 0, dice)
        case "snap" | "close_shave":
            house.floors[floor].holes += 1
            yield from threaten(house, "hole", floor, who if mishap == "snap" else None, 0, dice)
        case "whoops" if inches:
            yield from threaten(house, "stumble", floor, who, inches, dice)


def _shaking(house: House, building: int) -> bool:
    shakes = (peril for peril in house.perils if peril.danger == "fear" and not peril.who)
    return any(house.floors[peril.floor].building == building for peril in shakes)


def _collapse(house: House, floor: int, victim: Who, dice: Dice) -> Events:
    onto, inches = house.below(floor), house.drop_from(floor)
    assert onto is not None, "the ground never gives way"
    house.floors[floor].collapsed = True
    dropped = tuple(counter for counter, at in house.counters.items() if at == floor)
    house.counters |= dict.fromkeys(dropped, onto)
    yield Collapsed(floor=floor, onto=onto, inches=inches, counters=dropped)
    yield from threaten(house, "fall", floor, victim, inches, dice)
    others = Peril(id=house.new_id(), danger="fall", floor=floor, amount=inches, faced=(victim,))
    house.perils.append(others)
