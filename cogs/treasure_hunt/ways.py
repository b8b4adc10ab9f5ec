"""The ways on from a camp, as the buttons, the text and the picture all name them."""

from dataclasses import dataclass

from bot.kit.text import counted
from rules.treasure_hunt.actions import PRESS_ON, Route
from rules.treasure_hunt.state import Area, Delve
from rules.treasure_hunt.travel import routes


@dataclass(frozen=True)
class Way:
    route: Route
    area: int
    icon: str
    label: str


def ahead(delve: Delve) -> list[Way]:
    onward = None if routes.homeward(delve) or delve.ending else routes.onward(delve)
    return [Way(PRESS_ON, onward.area or delve.at, "unknown", "Press on")] if onward else []


def icons(area: Area) -> tuple[str, ...]:
    return ("unknown",) * area.unexplored + ("dungeon",) * area.marked


def home(delve: Delve) -> str:
    depth = delve.here.depth
    return f"Daylight in {counted(depth, 'area')}" if depth else "Daylight is a step away"
