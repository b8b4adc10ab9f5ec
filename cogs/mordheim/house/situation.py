"""How the scenario's own counters stand."""

from collections.abc import Iterator

from bot.kit.text import counted, listed
from cogs.mordheim.battle import situation
from cogs.mordheim.battle.words import Names
from cogs.mordheim.house.words import floor_label
from cogs.mordheim.words import inches
from rules.mordheim.battle.state import Chest
from rules.mordheim.house.state import House

LIMITS = "No shooting or casting."


def field(names: Names[House], *, in_full: bool) -> Iterator[str]:
    house = names.battle
    for number, floor in sorted(enumerate(house.floors), key=lambda f: (f[1].building, -f[0])):
        here = " ".join(str(counter) for counter, at in house.counters.items() if at == number)
        facts = [
            f"counters {here}" if here else "",
            counted(floor.holes, "hole") * bool(floor.holes),
        ]
        state = "collapsed" if floor.collapsed else " · ".join(filter(None, facts))
        if state or in_full:
            yield f"{floor_label(house, number)}: {state or 'bare'}"
    if unplaced := [str(counter) for counter, at in house.counters.items() if at is None]:
        yield f"Floor not given: counters {' '.join(unplaced)}"
    if house.basement:
        yield f"In the basement: {listed(names.who(each.who) for each in house.basement)}"
    if house.chest:
        yield from situation.chest_lines(names, lambda chest: f"{_speed(chest)}. {LIMITS}")


def _speed(chest: Chest) -> str:
    slowest = min(carrier.move or 0 for carrier in chest.carriers)
    if len(chest.carriers) == 1:
        return f"{inches(slowest) if slowest else 'full Move'}, with no running or charging"
    if slowest:
        return f"{inches(slowest)}, or {inches(2 * slowest)} running"
    return "the slower carrier's Move, and they may run"
