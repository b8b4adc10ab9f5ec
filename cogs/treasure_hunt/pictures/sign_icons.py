"""A small drawing and a colour for each kind of way on."""

from cogs.treasure_hunt.pictures.canvas import GOLD
from cogs.treasure_hunt.pictures.creature_icons import CREATURE_ICONS
from cogs.treasure_hunt.pictures.place_icons import PLACE_ICONS
from cogs.treasure_hunt.pictures.strokes import (
    BARK,
    BLUE,
    DARK,
    FLAME,
    GLASS,
    GREEN,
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
from rules.treasure_hunt.tables.creatures import Creature
from rules.treasure_hunt.tables.signs import Sign

_DROP = (BLUE, PLACE_ICONS[Place.FOUNTAIN])

SIGN_ICONS: dict[str, tuple[str, Icon]] = {
    Sign.DUST: (
        PAPER,
        (
            *(line(PAPER, 5, 8, 8, x, y) for x, y in ((94, 16), (76, 76), (16, 94))),
            *(line(PAPER, 5, r, 12, r * 3 // 4, r * 3 // 4, 12, r) for r in (44, 76)),
        ),
    ),
    Sign.SMOKE: (
        FLAME,
        (
            polygon(PAPER, 36, 48, 64, 48, 64, 96, 36, 96),
            polygon(FLAME, 52, 2, 63, 28, 37, 28),
            oval(FLAME, 36, 18, 64, 46),
        ),
    ),
    Sign.DOOR: (
        WOOD,
        (*PLACE_ICONS[Place.ROOM], line(DARK, 6, 29, 44, 71, 44), line(DARK, 6, 29, 80, 71, 80)),
    ),
    Sign.DRAUGHT: (
        GLASS,
        (
            line(GLASS, 9, 6, 34, 62, 34, 74, 22, 62, 10),
            line(GLASS, 9, 6, 54, 94, 54),
            line(GLASS, 9, 16, 74, 60, 74, 70, 84, 60, 94),
        ),
    ),
    Sign.DRIPPING: _DROP,
    Sign.EARTH: (
        GREEN,
        (
            oval(BARK, 4, 62, 96, 98),
            line(GREEN, 9, 22, 24, 50, 68, 78, 24),
            line(GREEN, 9, 50, 68, 50, 8),
        ),
    ),
    Sign.ECHOES: (GLASS, tuple(ring(GLASS, 7, r, r, 100 - r, 100 - r) for r in (2, 20, 38))),
    Sign.CHISEL: (
        STEEL,
        (*(line(STEEL, 9, x + 8, 12, x, 88) for x in (18, 46, 74)), line(IRON, 8, 4, 66, 96, 36)),
    ),
    Sign.GLOW: (
        RED,
        (
            polygon(RED, 54, 2, 84, 60, 16, 60),
            oval(RED, 14, 38, 86, 98),
            oval(GOLD, 34, 60, 66, 96),
        ),
    ),
    Sign.WET: _DROP,
    Sign.LAIR: (RED, CREATURE_ICONS[Creature.SKELETON]),
    "unknown": (BLUE, PLACE_ICONS[Place.HALLWAY]),
    "dungeon": (VIOLET, PLACE_ICONS[Place.STAIRS]),
    "home": ("#63c98a", (ring(GOLD, 5, 4, 4, 96, 96), oval(GOLD, 22, 22, 78, 78))),
}
