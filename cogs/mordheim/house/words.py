"""What floors and open mishaps are called."""

from cogs.mordheim.battle.words import Names
from cogs.mordheim.words import inches
from rules.mordheim.house.state import House, Peril

LEVELS = ("ground", "first", "second", "third", "fourth", "fifth")


def floor_name(house: House, number: int) -> str:
    floor = house.floors[number]
    several = house.floors[-1].building > 0
    return f"{LEVELS[floor.level]} floor" + (f" of house {floor.building + 1}" if several else "")


def floor_label(house: House, number: int) -> str:
    height = house.floors[number].height
    return floor_name(house, number).capitalize() + (f", {inches(height)} up" if height else "")


def standing_floors(house: House) -> dict[int, str]:
    floors = enumerate(house.floors)
    return {number: floor_label(house, number) for number, floor in floors if not floor.collapsed}


def peril_button(peril: Peril) -> str:
    return {
        "hit": "Roll the hit…",
        "fall": "Roll the fall…" if peril.who else "Who else fell?",
        "hole": "Dodge the hole…" if peril.who else "Who is over the hole?",
        "fear": "Fear test…",
        "stumble": "Stumbled into…",
        "melee": "Who is fighting?",
    }[peril.danger]


def peril_line(names: Names[House], peril: Peril) -> str:
    where, length = floor_name(names.battle, peril.floor), inches(peril.amount)
    if peril.who is None:
        return {
            "fall": f"Anyone else on the {where} falls {length}.",
            "hole": f"Anyone half over the new hole in the {where} must dodge it.",
            "fear": "The house shakes this turn: fear tests to move inside or to fight well.",
            "melee": f"A mishap awaits one of the fighters on the {where}.",
        }[peril.danger]
    what = {
        "hit": f"has a S{peril.amount:g} hit to take",
        "fall": f"is falling {length}",
        "hole": "must dodge the hole",
        "fear": "must test for fear",
        "stumble": f"stumbles {length}. What is in the way?",
    }[peril.danger]
    return f"{names.subject(peril.who)} {what}{'' if what.endswith('?') else '.'}"
