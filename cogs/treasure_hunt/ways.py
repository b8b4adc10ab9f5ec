"""The ways on from a camp, as the buttons, the text and the picture all name them."""

from dataclasses import dataclass

from bot.kit.text import counted, listed
from rules.treasure_hunt.actions import Route
from rules.treasure_hunt.state import Area, Delve
from rules.treasure_hunt.tables.areas import AREAS
from rules.treasure_hunt.tables.signs import SIGNS, Sign
from rules.treasure_hunt.travel import forks, routes

_TELLS = {
    Sign.DUST: ("follow the dust", "loot, traps"),
    Sign.SMOKE: ("follow the candle smoke", "magic, guards"),
    Sign.DOOR: ("try the iron-bound door", "maybe arms"),
    Sign.DRAUGHT: ("follow the draught", "quiet, bare"),
    Sign.DRIPPING: ("follow the dripping", "a drink, a swim"),
    Sign.EARTH: ("follow the smell of earth", "mostly quiet"),
    Sign.ECHOES: ("follow the echoes", "space, or a drop"),
    Sign.CHISEL: ("follow the chisel marks", "ruins, graves"),
    Sign.GLOW: ("make for the red glow", "a camp, or lava"),
    Sign.WET: ("follow the wet stone", "water, fights"),
    Sign.LAIR: ("enter the lair", ""),
}
"""What taking it is called, and what a seasoned delver expects of it."""


@dataclass(frozen=True)
class Way:
    route: Route
    area: int
    """The one that it leaves from."""

    @property
    def icon(self) -> str:
        return self.route.sign or ("dungeon" if self.route.way == "marked" else "unknown")

    @property
    def label(self) -> str:
        if self.route.sign:
            return self.route.sign.label
        return "Into the dungeon" if self.route.way == "marked" else "Press on"

    @property
    def button(self) -> str:
        sign = self.route.sign
        if sign is Sign.LAIR:
            return "Enter the lair"
        return f"{sign.label}: {_TELLS[sign][1]}" if sign else self.label


def ahead(delve: Delve) -> list[Way]:
    onward = None if delve.ending else routes.onward(delve)
    if onward is None:
        return []
    return [Way(route, onward.area or delve.at) for route in forks.ways_on(delve)]


def may_mean(delve: Delve, sign: Sign) -> str:
    """A skull marks a place whose crossing can kill."""
    if sign is Sign.LAIR:
        return f"{delve.options.lair.label if delve.options.lair else 'Its master'} is at home"
    marked = (
        place.label + " ☠️" * bool((obstacle := AREAS[place].obstacle) and obstacle.lethal)
        for place in SIGNS[sign]
    )
    return listed(marked, "or")


def describe(route: Route) -> str:
    """It follows "you" or "to"."""
    if route.sign:
        return _TELLS[route.sign][0]
    return {
        "on": "press on",
        "home": "go home",
        "explore": f"try a new exit of area {route.area}",
        "marked": f"enter the dungeon from area {route.area}",
        "visit": f"make for area {route.area}",
    }[route.way]


def icons(area: Area) -> tuple[str, ...]:
    unsigned = area.unexplored - len(area.signs)
    return (*area.signs, *["unknown"] * unsigned, *["dungeon"] * area.marked)


def home(delve: Delve) -> str:
    depth = delve.here.depth
    return f"Daylight in {counted(depth, 'area')}" if depth else "Daylight is a step away"
