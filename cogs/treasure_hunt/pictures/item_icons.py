"""A small drawing for each item."""

from cogs.treasure_hunt.pictures.canvas import GOLD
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
    Stroke,
    line,
    oval,
    polygon,
    ring,
)
from rules.treasure_hunt.tables.items import ITEMS, Kind
from rules.treasure_hunt.tables.terms import Arm


def _flask(colour: str) -> Icon:
    neck = line(GLASS, 18, 50, 18, 50, 45), line(BARK, 14, 50, 8, 50, 14)
    return *neck, oval(GLASS, 18, 32, 82, 96), oval(colour, 24, 38, 76, 90)


def _jug(colour: str, mark: str) -> Icon:
    body = polygon(colour, 40, 8, 60, 8, 60, 28, 78, 44, 78, 94, 22, 94, 22, 44, 40, 28)
    return body, polygon(mark, 50, 44, 61, 68, 39, 68), oval(mark, 38, 60, 62, 84)


def _gem(colour: str) -> Icon:
    stone = polygon(colour, 28, 16, 72, 16, 94, 42, 50, 92, 6, 42)
    return stone, line(GLASS, 3, 9, 42, 91, 42), line(GLASS, 3, 50, 88, 34, 42, 50, 18, 66, 42)


def _sack(mark: Stroke) -> Icon:
    return polygon(WOOD, 30, 8, 70, 8, 50, 42), oval(WOOD, 14, 28, 86, 96), mark


def _scroll(rod: str) -> Icon:
    sheet = polygon(PAPER, 22, 16, 78, 16, 78, 84, 22, 84)
    writing = (line(BARK, 4, 34, y, 66, y) for y in (36, 50, 64))
    return sheet, *writing, line(rod, 12, 16, 14, 84, 14), line(rod, 12, 16, 86, 84, 86)


def _staff(shaft: str, head: str) -> Icon:
    return line(shaft, 9, 12, 88, 66, 34), oval(head, 56, 8, 92, 44)


_ARMS: dict[Arm, Icon] = {
    Arm.BLADE: (
        polygon(STEEL, 94, 6, 89, 26, 42, 70, 30, 58, 74, 11),
        line(WOOD, 10, 32, 68, 12, 88),
        line(GOLD, 8, 20, 52, 48, 80),
    ),
    Arm.CLUB: (polygon(WOOD, 8, 84, 16, 92, 84, 42, 58, 16), oval(WOOD, 54, 8, 92, 46)),
    Arm.SPEAR: (line(WOOD, 7, 6, 94, 70, 30), polygon(STEEL, 97, 3, 82, 38, 66, 34, 62, 18)),
    Arm.CROSSBOW: (
        line(PAPER, 3, 8, 44, 50, 62, 92, 44),
        line(WOOD, 12, 50, 14, 50, 92),
        line(STEEL, 7, 8, 44, 26, 26, 50, 20, 74, 26, 92, 44),
    ),
}
_SHIELD = (
    polygon(STEEL, 50, 4, 88, 16, 84, 60, 50, 96, 16, 60, 12, 16),
    polygon(RED, 50, 14, 79, 23, 76, 57, 50, 84, 24, 57, 21, 23),
    oval(GOLD, 40, 36, 60, 56),
)
_BOLT = line(WOOD, 6, 14, 86, 74, 26), polygon(STEEL, 92, 8, 82, 38, 62, 18)

_ICONS: dict[Kind, Icon] = {
    Kind.ANTIDOTE: _flask(GREEN),
    Kind.HEAL_POTION: _flask(RED),
    Kind.COURAGE_POTION: _flask(FLAME),
    Kind.SPEED_POTION: _flask(BLUE),
    Kind.BOLT: _BOLT,
    Kind.BOLT_CLIP: (*_BOLT, line(IRON, 20, 24, 48, 52, 76)),
    Kind.BOOZE: _jug(BARK, FLAME),
    Kind.CANTEEN: _jug(IRON, BLUE),
    Kind.OIL_CONTAINER: _jug(WOOD, DARK),
    Kind.CRYSTAL: _gem(BLUE),
    Kind.FINE_CRYSTAL: _gem(VIOLET),
    Kind.ALCHEMIST_STONE: _gem(RED),
    Kind.FIREBOMB: (
        line(PAPER, 5, 56, 36, 76, 16),
        oval(IRON, 12, 28, 78, 94),
        oval(FLAME, 70, 2, 92, 24),
    ),
    Kind.FLINT: (polygon(IRON, 10, 70, 34, 30, 68, 44, 76, 88), line(GOLD, 6, 68, 28, 86, 10)),
    Kind.LANTERN: (
        ring(STEEL, 5, 36, 2, 64, 30),
        polygon(IRON, 38, 20, 62, 20, 76, 36, 76, 96, 24, 96, 24, 36),
        polygon(GOLD, 32, 40, 68, 40, 68, 86, 32, 86),
        oval(FLAME, 42, 50, 58, 80),
    ),
    Kind.TORCH: (
        line(WOOD, 12, 50, 52, 50, 92),
        polygon(FLAME, 54, 0, 70, 32, 30, 32),
        oval(FLAME, 29, 18, 71, 58),
        oval(GOLD, 41, 28, 59, 54),
    ),
    Kind.MOSS: (oval(GREEN, 6, 44, 54, 86), oval(GREEN, 28, 24, 94, 86)),
    Kind.SLIME: (oval("#59d6b5", 6, 60, 94, 90), oval("#59d6b5", 24, 22, 76, 84)),
    Kind.MUSHROOM: (line(PAPER, 22, 50, 50, 50, 82), oval(RED, 8, 12, 92, 58)),
    Kind.RATION: (
        oval(WOOD, 4, 24, 96, 80),
        *(line(PAPER, 6, x, 56, x + 10, 36) for x in (26, 45, 64)),
    ),
    Kind.ROPE: (
        ring(PAPER, 8, 8, 10, 84, 80),
        ring(WOOD, 8, 22, 22, 70, 68),
        line(PAPER, 8, 70, 68, 90, 90),
    ),
    Kind.SCRAP_METAL: (polygon(IRON, 8, 36, 44, 14, 54, 38, 90, 28, 78, 84, 48, 68, 22, 86),),
    Kind.VINES: (line(GREEN, 7, 8, 80, 34, 40, 62, 66, 92, 22), oval(GREEN, 26, 14, 58, 38)),
    Kind.WOOD: (line(BARK, 30, 22, 70, 76, 34), oval(PAPER, 6, 55, 36, 86)),
    Kind.SCROLL: _scroll(WOOD),
    Kind.ANCIENT_SCROLL: _scroll(GOLD),
    Kind.BOOK: (
        polygon(VIOLET, 18, 8, 84, 8, 84, 92, 18, 92),
        line(PAPER, 8, 26, 82, 80, 82),
        ring(GOLD, 5, 36, 26, 68, 58),
    ),
    Kind.WAND: _staff(PAPER, VIOLET),
    Kind.JEWELED_SCEPTER: _staff(GOLD, RED),
    Kind.HOLY_SYMBOL: (
        ring(GOLD, 9, 30, 2, 70, 48),
        line(GOLD, 11, 50, 48, 50, 92),
        line(GOLD, 11, 24, 54, 76, 54),
    ),
    Kind.HORN_OF_PLENTY: (
        polygon(PAPER, 6, 16, 34, 46, 76, 30, 76, 88, 30, 70),
        oval(BARK, 62, 30, 92, 88),
    ),
    Kind.MAGIC_WHISTLE: (line(STEEL, 18, 14, 38, 62, 38), oval(STEEL, 42, 29, 92, 79)),
    Kind.BAG_OF_GEMS: _sack(polygon(BLUE, 50, 44, 68, 62, 50, 84, 32, 62)),
    Kind.POUCH_OF_COINS: _sack(oval(GOLD, 33, 46, 67, 80)),
    Kind.NECKLACE: (ring(GOLD, 6, 18, 4, 82, 68), polygon(RED, 50, 58, 66, 76, 50, 98, 34, 76)),
    Kind.STATUE: (
        oval(GOLD, 36, 2, 64, 30),
        polygon(GOLD, 28, 32, 72, 32, 60, 80, 78, 96, 22, 96, 40, 80),
    ),
    Kind.GOLD_BAR: (
        polygon(GOLD, 20, 30, 80, 30, 96, 74, 4, 74),
        line(PAPER, 5, 28, 42, 72, 42),
    ),
    Kind.CRYSTAL_ORB: (
        polygon(GOLD, 50, 56, 78, 96, 22, 96),
        oval(BLUE, 14, 4, 86, 76),
        oval(GLASS, 30, 18, 48, 36),
    ),
    Kind.GOLDEN_CROWN: (
        polygon(GOLD, 6, 22, 30, 48, 50, 14, 70, 48, 94, 22, 84, 82, 16, 82),
        oval(RED, 42, 56, 58, 72),
    ),
}


def item_icon(kind: Kind) -> Icon:
    item = ITEMS[kind]
    if item.arm:
        return _ARMS[item.arm]
    return _SHIELD if item.shield else _ICONS[kind]
