"""A small drawing for each item, on a square of 100 by 100."""

from typing import Literal, NamedTuple

from cogs.treasure_hunt.pictures.canvas import GOLD, Canvas
from rules.treasure_hunt.gear.item import Item
from rules.treasure_hunt.tables.items import Kind
from rules.treasure_hunt.tables.terms import Arm

_STEEL, _IRON, _WOOD, _BARK = "#dde3ea", "#8b949f", "#c48f55", "#7a5230"
_PAPER, _FLAME, _RED, _GREEN = "#f1e4c3", "#ff9838", "#e5534b", "#7fc55f"
_BLUE, _VIOLET, _DARK, _GLASS = "#6cb8f5", "#c69bff", "#2a2622", "#d5ecf5"


class Stroke(NamedTuple):
    shape: Literal["line", "ring", "oval", "polygon"]
    colour: str
    points: tuple[int, ...]
    width: int = 0


Icon = tuple[Stroke, ...]


def _line(colour: str, width: int, *points: int) -> Stroke:
    return Stroke("line", colour, points, width)


def _ring(colour: str, width: int, *box: int) -> Stroke:
    return Stroke("ring", colour, box, width)


def _oval(colour: str, *box: int) -> Stroke:
    return Stroke("oval", colour, box)


def _polygon(colour: str, *points: int) -> Stroke:
    return Stroke("polygon", colour, points)


def _flask(colour: str) -> Icon:
    neck = _line(_GLASS, 18, 50, 18, 50, 45), _line(_BARK, 14, 50, 8, 50, 14)
    return *neck, _oval(_GLASS, 18, 32, 82, 96), _oval(colour, 24, 38, 76, 90)


def _jug(colour: str, mark: str) -> Icon:
    body = _polygon(colour, 40, 8, 60, 8, 60, 28, 78, 44, 78, 94, 22, 94, 22, 44, 40, 28)
    return body, _polygon(mark, 50, 44, 61, 68, 39, 68), _oval(mark, 38, 60, 62, 84)


def _gem(colour: str) -> Icon:
    stone = _polygon(colour, 28, 16, 72, 16, 94, 42, 50, 92, 6, 42)
    return stone, _line(_GLASS, 3, 9, 42, 91, 42), _line(_GLASS, 3, 50, 88, 34, 42, 50, 18, 66, 42)


def _sack(mark: Stroke) -> Icon:
    return _polygon(_WOOD, 30, 8, 70, 8, 50, 42), _oval(_WOOD, 14, 28, 86, 96), mark


def _scroll(rod: str) -> Icon:
    sheet = _polygon(_PAPER, 22, 16, 78, 16, 78, 84, 22, 84)
    writing = (_line(_BARK, 4, 34, y, 66, y) for y in (36, 50, 64))
    return sheet, *writing, _line(rod, 12, 16, 14, 84, 14), _line(rod, 12, 16, 86, 84, 86)


def _staff(shaft: str, head: str) -> Icon:
    return _line(shaft, 9, 12, 88, 66, 34), _oval(head, 56, 8, 92, 44)


_ARMS: dict[Arm, Icon] = {
    Arm.BLADE: (
        _polygon(_STEEL, 94, 6, 89, 26, 42, 70, 30, 58, 74, 11),
        _line(_WOOD, 10, 32, 68, 12, 88),
        _line(GOLD, 8, 20, 52, 48, 80),
    ),
    Arm.CLUB: (_polygon(_WOOD, 8, 84, 16, 92, 84, 42, 58, 16), _oval(_WOOD, 54, 8, 92, 46)),
    Arm.SPEAR: (_line(_WOOD, 7, 6, 94, 70, 30), _polygon(_STEEL, 97, 3, 82, 38, 66, 34, 62, 18)),
    Arm.CROSSBOW: (
        _line(_PAPER, 3, 8, 44, 50, 62, 92, 44),
        _line(_WOOD, 12, 50, 14, 50, 92),
        _line(_STEEL, 7, 8, 44, 26, 26, 50, 20, 74, 26, 92, 44),
    ),
}
_SHIELD = (
    _polygon(_STEEL, 50, 4, 88, 16, 84, 60, 50, 96, 16, 60, 12, 16),
    _polygon(_RED, 50, 14, 79, 23, 76, 57, 50, 84, 24, 57, 21, 23),
    _oval(GOLD, 40, 36, 60, 56),
)
_BOLT = _line(_WOOD, 6, 14, 86, 74, 26), _polygon(_STEEL, 92, 8, 82, 38, 62, 18)

_ICONS: dict[Kind, Icon] = {
    Kind.ANTIDOTE: _flask(_GREEN),
    Kind.HEAL_POTION: _flask(_RED),
    Kind.COURAGE_POTION: _flask(_FLAME),
    Kind.SPEED_POTION: _flask(_BLUE),
    Kind.BOLT: _BOLT,
    Kind.BOLT_CLIP: (*_BOLT, _line(_IRON, 20, 24, 48, 52, 76)),
    Kind.BOOZE: _jug(_BARK, _FLAME),
    Kind.CANTEEN: _jug(_IRON, _BLUE),
    Kind.OIL_CONTAINER: _jug(_WOOD, _DARK),
    Kind.CRYSTAL: _gem(_BLUE),
    Kind.FINE_CRYSTAL: _gem(_VIOLET),
    Kind.ALCHEMIST_STONE: _gem(_RED),
    Kind.FIREBOMB: (
        _line(_PAPER, 5, 56, 36, 76, 16),
        _oval(_IRON, 12, 28, 78, 94),
        _oval(_FLAME, 70, 2, 92, 24),
    ),
    Kind.FLINT: (_polygon(_IRON, 10, 70, 34, 30, 68, 44, 76, 88), _line(GOLD, 6, 68, 28, 86, 10)),
    Kind.LANTERN: (
        _ring(_STEEL, 5, 36, 2, 64, 30),
        _polygon(_IRON, 38, 20, 62, 20, 76, 36, 76, 96, 24, 96, 24, 36),
        _polygon(GOLD, 32, 40, 68, 40, 68, 86, 32, 86),
        _oval(_FLAME, 42, 50, 58, 80),
    ),
    Kind.TORCH: (
        _line(_WOOD, 12, 50, 52, 50, 92),
        _polygon(_FLAME, 54, 0, 70, 32, 30, 32),
        _oval(_FLAME, 29, 18, 71, 58),
        _oval(GOLD, 41, 28, 59, 54),
    ),
    Kind.MOSS: (_oval(_GREEN, 6, 44, 54, 86), _oval(_GREEN, 28, 24, 94, 86)),
    Kind.SLIME: (_oval("#59d6b5", 6, 60, 94, 90), _oval("#59d6b5", 24, 22, 76, 84)),
    Kind.MUSHROOM: (_line(_PAPER, 22, 50, 50, 50, 82), _oval(_RED, 8, 12, 92, 58)),
    Kind.RATION: (
        _oval(_WOOD, 4, 24, 96, 80),
        *(_line(_PAPER, 6, x, 56, x + 10, 36) for x in (26, 45, 64)),
    ),
    Kind.ROPE: (
        _ring(_PAPER, 8, 8, 10, 84, 80),
        _ring(_WOOD, 8, 22, 22, 70, 68),
        _line(_PAPER, 8, 70, 68, 90, 90),
    ),
    Kind.SCRAP_METAL: (_polygon(_IRON, 8, 36, 44, 14, 54, 38, 90, 28, 78, 84, 48, 68, 22, 86),),
    Kind.VINES: (_line(_GREEN, 7, 8, 80, 34, 40, 62, 66, 92, 22), _oval(_GREEN, 26, 14, 58, 38)),
    Kind.WOOD: (_line(_BARK, 30, 22, 70, 76, 34), _oval(_PAPER, 6, 55, 36, 86)),
    Kind.SCROLL: _scroll(_WOOD),
    Kind.ANCIENT_SCROLL: _scroll(GOLD),
    Kind.BOOK: (
        _polygon(_VIOLET, 18, 8, 84, 8, 84, 92, 18, 92),
        _line(_PAPER, 8, 26, 82, 80, 82),
        _ring(GOLD, 5, 36, 26, 68, 58),
    ),
    Kind.WAND: _staff(_PAPER, _VIOLET),
    Kind.JEWELED_SCEPTER: _staff(GOLD, _RED),
    Kind.HOLY_SYMBOL: (
        _ring(GOLD, 9, 30, 2, 70, 48),
        _line(GOLD, 11, 50, 48, 50, 92),
        _line(GOLD, 11, 24, 54, 76, 54),
    ),
    Kind.HORN_OF_PLENTY: (
        _polygon(_PAPER, 6, 16, 34, 46, 76, 30, 76, 88, 30, 70),
        _oval(_BARK, 62, 30, 92, 88),
    ),
    Kind.MAGIC_WHISTLE: (_line(_STEEL, 18, 14, 38, 62, 38), _oval(_STEEL, 42, 29, 92, 79)),
    Kind.BAG_OF_GEMS: _sack(_polygon(_BLUE, 50, 44, 68, 62, 50, 84, 32, 62)),
    Kind.POUCH_OF_COINS: _sack(_oval(GOLD, 33, 46, 67, 80)),
    Kind.NECKLACE: (_ring(GOLD, 6, 18, 4, 82, 68), _polygon(_RED, 50, 58, 66, 76, 50, 98, 34, 76)),
    Kind.STATUE: (
        _oval(GOLD, 36, 2, 64, 30),
        _polygon(GOLD, 28, 32, 72, 32, 60, 80, 78, 96, 22, 96, 40, 80),
    ),
    Kind.GOLD_BAR: (
        _polygon(GOLD, 20, 30, 80, 30, 96, 74, 4, 74),
        _line(_PAPER, 5, 28, 42, 72, 42),
    ),
    Kind.CRYSTAL_ORB: (
        _polygon(GOLD, 50, 56, 78, 96, 22, 96),
        _oval(_BLUE, 14, 4, 86, 76),
        _oval(_GLASS, 30, 18, 48, 36),
    ),
    Kind.GOLDEN_CROWN: (
        _polygon(GOLD, 6, 22, 30, 48, 50, 14, 70, 48, 94, 22, 84, 82, 16, 82),
        _oval(_RED, 42, 56, 58, 72),
    ),
}


def _icon_for(item: Item) -> Icon:
    if item.type.arm:
        return _ARMS[item.type.arm]
    return _SHIELD if item.type.shield else _ICONS[item.potion or item.kind]


def draw_icon(canvas: Canvas, item: Item, x: float, y: float, size: float) -> None:
    """Centred on that point."""
    unit, centre = size / 100, (x, y)
    for shape, colour, points, width in _icon_for(item):
        at = [centre[index % 2] + (value - 50) * unit for index, value in enumerate(points)]
        if shape == "line":
            canvas.line(at, colour, width * unit)
        elif shape == "polygon":
            canvas.polygon(at, colour)
        elif shape == "ring":
            canvas.oval((at[0], at[1], at[2], at[3]), None, colour, width * unit)
        else:
            canvas.oval((at[0], at[1], at[2], at[3]), colour)
