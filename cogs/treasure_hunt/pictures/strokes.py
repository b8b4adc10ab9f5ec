"""Small drawings as data, on a square of 100 by 100."""

from typing import Literal, NamedTuple

from cogs.treasure_hunt.pictures.canvas import Canvas

STEEL, IRON, WOOD, BARK = "#dde3ea", "#8b949f", "#c48f55", "#7a5230"
PAPER, FLAME, RED, GREEN = "#f1e4c3", "#ff9838", "#e5534b", "#7fc55f"
BLUE, VIOLET, DARK, GLASS = "#6cb8f5", "#c69bff", "#2a2622", "#d5ecf5"


class Stroke(NamedTuple):
    shape: Literal["line", "ring", "oval", "polygon"]
    colour: str
    points: tuple[int, ...]
    width: int = 0


Icon = tuple[Stroke, ...]


def line(colour: str, width: int, *points: int) -> Stroke:
    return Stroke("line", colour, points, width)


def ring(colour: str, width: int, *box: int) -> Stroke:
    return Stroke("ring", colour, box, width)


def oval(colour: str, *box: int) -> Stroke:
    return Stroke("oval", colour, box)


def polygon(colour: str, *points: int) -> Stroke:
    return Stroke("polygon", colour, points)


def draw_icon(canvas: Canvas, icon: Icon, x: float, y: float, size: float) -> None:
    """Centred on that point."""
    unit, centre = size / 100, (x, y)
    for shape, colour, points, width in icon:
        at = [centre[index % 2] + (value - 50) * unit for index, value in enumerate(points)]
        if shape == "line":
            canvas.line(at, colour, width * unit)
        elif shape == "polygon":
            canvas.polygon(at, colour)
        elif shape == "ring":
            canvas.oval((at[0], at[1], at[2], at[3]), None, colour, width * unit)
        else:
            canvas.oval((at[0], at[1], at[2], at[3]), colour)


def paired(*strokes: Stroke) -> Icon:
    """Each stroke, and its reflection in the square's upright middle."""
    return tuple(twin for stroke in strokes for twin in (stroke, _reflected(stroke)))


def _reflected(stroke: Stroke) -> Stroke:
    points = [value if index % 2 else 100 - value for index, value in enumerate(stroke.points)]
    if stroke.shape in ("ring", "oval"):
        points[0], points[2] = points[2], points[0]
    return stroke._replace(points=tuple(points))
