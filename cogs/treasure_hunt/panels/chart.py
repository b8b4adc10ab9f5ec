"""The map panel. Its text says all that the picture does about where the party can go."""

from bot.kit.cards import Card
from bot.kit.context import Desk
from bot.kit.text import capital, counted
from cogs.treasure_hunt import words
from cogs.treasure_hunt.pictures.map import MapPicture
from rules.treasure_hunt.state import Area, Delve, View
from rules.treasure_hunt.travel import obstacles, routes


def panel(desk: Desk[View]) -> Card:
    delve = desk.view()
    home = [str(area.number) for area in routes.path(delve, delve.area(1))]
    exits = [_exits(delve, area) for area in delve.areas if area.open_exits]
    springs = [str(area.number) for area in delve.areas if area.type.water]
    return Card(
        title=f"THE MAP · {counted(len(delve.areas), 'area').upper()}",
        lines=[
            f"The party is in {words.area_name(delve.here)}.",
            f"Way out: {' → '.join(home)} → daylight",
            *([f"Water in area {', '.join(springs)}."] if springs else []),
            "**Unexplored exits**" if exits else "No exit is left unexplored.",
            *exits,
        ],
        picture=MapPicture.of(delve),
    )


def _exits(delve: Delve, area: Area) -> str:
    notes = [
        *([sign.label.lower() for sign in area.signs] or [str(area.open_exits)]),
        *["one into a dungeon"] * area.marked,
    ]
    if obstacles.is_unsafe(delve, area):
        notes.append("dangerous")
    elif area.obstacle:
        notes.append("past an obstacle")
    return f"{capital(words.area_name(area))}: {', '.join(notes)}"
