"""Generating areas, and the map guarantee (TH-22)."""

from dataclasses import dataclass

from rules.core import Dice
from rules.treasure_hunt.state import Area, Delve
from rules.treasure_hunt.tables.areas import AREAS, EXITS, PLACES, UNSEALED_ON, Place, Site

GUARANTEED_AREAS = 10


@dataclass(frozen=True)
class Layout:
    place: Place
    faces: tuple[int, ...]
    exits: int
    exit_faces: tuple[int, ...]

    @property
    def marked(self) -> bool:
        return self.place is Place.RUINS and self.exits > 1

    @property
    def leads_on(self) -> bool:
        obstacle = AREAS[self.place].obstacle
        return self.exits > 0 and not (obstacle and obstacle.barrier)


def roll_layout(dice: Dice, site: Site) -> Layout:
    faces = dice.pool(2)
    place = PLACES[site][sum(faces) - 2]
    if not isinstance(place, Place):
        faces += dice.pool(1)
        place = place[faces[-1] - 1]
    exits = AREAS[place].exits
    exit_faces = dice.pool(int(exits == "sealed"))
    if exits == "none" or (exit_faces and exit_faces[0] < UNSEALED_ON):
        return Layout(place, faces, 0, exit_faces)
    exit_faces += dice.pool(1)
    return Layout(place, faces, EXITS[exit_faces[-1] - 1], exit_faces)


def add_area(delve: Delve, dice: Dice, site: Site, parent: Area | None) -> Layout:
    layout = roll_layout(dice, site)
    while parent is None and delve.options.map_guarantee and not layout.leads_on:
        layout = roll_layout(dice, site)
    delve.areas.append(
        Area(
            number=len(delve.areas) + 1,
            place=layout.place,
            site=site,
            parent=parent.number if parent else None,
            depth=parent.depth + 1 if parent else 0,
            unexplored=layout.exits - layout.marked,
            marked=layout.marked,
        )
    )
    return layout


def needs_a_hidden_passage(delve: Delve) -> bool:
    if not delve.options.map_guarantee or len(delve.areas) >= GUARANTEED_AREAS:
        return False
    return not any(a.open_exits and not (a.obstacle and a.obstacle.barrier) for a in delve.areas)
