"""A small drawing for each kind of area."""

from cogs.treasure_hunt.pictures.item_icons import item_icon
from cogs.treasure_hunt.pictures.strokes import (
    BARK,
    BLUE,
    DARK,
    FLAME,
    GLASS,
    IRON,
    PAPER,
    RED,
    STEEL,
    VIOLET,
    WOOD,
    Icon,
    line,
    oval,
    polygon,
    ring,
)
from rules.treasure_hunt.tables.areas import Place
from rules.treasure_hunt.tables.items import Kind


def _waves(colour: str) -> Icon:
    return tuple(
        line(colour, 10, 6, y + 8, 28, y - 6, 50, y + 8, 72, y - 6, 94, y + 8) for y in (22, 50, 78)
    )


def _arch(wall: str, gap: str) -> Icon:
    outer = oval(wall, 12, 4, 88, 80), polygon(wall, 12, 42, 88, 42, 88, 96, 12, 96)
    return *outer, oval(gap, 27, 19, 73, 65), polygon(gap, 27, 42, 73, 42, 73, 96, 27, 96)


_GRAVE = (*_arch(STEEL, STEEL), line(DARK, 8, 50, 26, 50, 74), line(DARK, 8, 34, 42, 66, 42))
_DROP = (polygon(BLUE, 50, 2, 79, 54, 21, 54), oval(BLUE, 18, 34, 82, 98))
_LEDGE = (polygon(IRON, 4, 10, 54, 10, 44, 42, 58, 60, 50, 96, 4, 96), line(RED, 8, 80, 24, 80, 84))

PLACE_ICONS: dict[Place, Icon] = {
    Place.ARMORY: item_icon(Kind.BLADE),
    Place.BURIAL: _GRAVE,
    Place.CLIFF: _LEDGE,
    Place.CREVICE: (
        polygon(IRON, 2, 20, 36, 20, 28, 46, 46, 92, 2, 92),
        polygon(IRON, 98, 20, 68, 20, 56, 48, 58, 92, 98, 92),
    ),
    Place.CRUSH: (
        polygon(IRON, 2, 6, 98, 6, 98, 22, 50, 46, 2, 22),
        polygon(IRON, 2, 94, 98, 94, 98, 80, 50, 60, 2, 80),
    ),
    Place.DEAD_END: (line(IRON, 16, 18, 18, 82, 82), line(IRON, 16, 82, 18, 18, 82)),
    Place.DROP_OFF: _LEDGE,
    Place.FLOODED: _waves(BLUE),
    Place.FOUNTAIN: _DROP,
    Place.FROZEN: (
        line(GLASS, 9, 50, 6, 50, 94),
        line(GLASS, 9, 12, 28, 88, 72),
        line(GLASS, 9, 88, 28, 12, 72),
    ),
    Place.FUNGAL_FOREST: item_icon(Kind.MUSHROOM),
    Place.HALLWAY: _arch(STEEL, DARK),
    Place.LABORATORY: item_icon(Kind.ANTIDOTE),
    Place.LAKE: _waves(BLUE),
    Place.LAVA_CHAMBER: _waves(FLAME),
    Place.LAVA_FLOW: _waves(FLAME),
    Place.LIBRARY: item_icon(Kind.BOOK),
    Place.MUD: _waves(WOOD),
    Place.OPEN_CHAMBER: (
        polygon(IRON, 2, 6, 98, 6, 84, 46, 70, 18, 50, 62, 32, 18, 18, 40),
        polygon(IRON, 2, 96, 24, 62, 44, 88, 62, 88, 78, 66, 98, 96),
    ),
    Place.RITUAL_CHAMBER: (
        ring(VIOLET, 6, 2, 2, 98, 98),
        line(VIOLET, 5, 50, 8, 75, 84, 10, 37, 90, 37, 25, 84, 50, 8),
    ),
    Place.RIVER: _DROP,
    Place.ROOM: (*_arch(IRON, WOOD), oval(DARK, 58, 56, 68, 66)),
    Place.RUINS: (
        polygon(PAPER, 16, 10, 40, 10, 40, 88, 16, 88),
        polygon(PAPER, 60, 42, 84, 58, 84, 88, 60, 88),
        line(PAPER, 10, 6, 90, 94, 90),
    ),
    Place.SETTLEMENT: (polygon(WOOD, 50, 6, 98, 92, 2, 92), polygon(DARK, 50, 46, 68, 92, 32, 92)),
    Place.STAIRS: (polygon(STEEL, 6, 10, 36, 10, 36, 38, 64, 38, 64, 66, 94, 66, 94, 94, 6, 94),),
    Place.STORE_ROOM: (
        polygon(WOOD, 10, 10, 90, 10, 90, 90, 10, 90),
        line(BARK, 8, 20, 20, 80, 20, 20, 80, 80, 80, 20, 20),
    ),
    Place.SUBMERGED: _waves(BLUE),
    Place.TOMB: _GRAVE,
    Place.TUNNEL: _arch(WOOD, DARK),
}
