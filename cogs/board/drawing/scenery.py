"""Terrain, trails and blasts. Each differs from the others by pattern as well as colour."""

from collections.abc import Sequence
from itertools import pairwise

from bot.kit.pictures import INK
from cogs.board.drawing.canvas import Canvas, Pixel, snapped
from cogs.board.drawing.parts import Patch, Way
from cogs.board.drawing.tokens import colour_of

_FILLS = {"rough": "#6b5a2e", "water": "#24557a", "ruin": "#5d5f66", "rock": "#787b84"}
_PATTERNS: dict[str, list[list[Pixel]]] = {
    "rough": [
        [at - 0.09 + 0.1j, at, at + 0.09 + 0.1j] for at in (0.28 + 0.22j, 0.7 + 0.42j, 0.35 + 0.7j)
    ],
    "water": [
        [complex(0.14 + 0.12 * n, y + 0.07 * (n % 2)) for n in range(7)] for y in (0.28, 0.64)
    ],
    "ruin": [
        [0.33j, 1 + 0.33j],
        [0.67j, 1 + 0.67j],
        [0.3, 0.3 + 0.33j],
        [0.7 + 0.33j, 0.7 + 0.67j],
        [0.3 + 0.67j, 0.3 + 1j],
    ],
    "rock": [[0.1 + 0.8j, 0.4 + 0.2j, 0.58 + 0.55j, 0.7 + 0.4j, 0.9 + 0.8j, 0.1 + 0.8j]],
}
_TRAIL_COLOURS = {"move": INK, "charge": "#ff6b5e", "shot": "#ffe94d", "miss": "#c9ccd1"}


def draw_terrain(canvas: Canvas, corner: Pixel, side: float, patch: Patch) -> None:
    far = corner + side * (1 + 1j)
    tint = "#ffffff" if patch.side is None else colour_of(patch.side)
    if patch.terrain == "zone":
        canvas.box(corner, far, tint + "30")
    elif patch.terrain == "goal":
        canvas.box(corner, far, tint + "40", tint, 3)
        canvas.disc((corner + far) / 2, side / 4, None, tint, 2)
    else:
        canvas.box(corner, far, _FILLS[patch.terrain])
        for stroke in _PATTERNS[patch.terrain]:
            canvas.line([snapped(corner) + point * round(side) for point in stroke], "#ffffff55", 2)


def draw_trail(canvas: Canvas, way: Way, points: Sequence[Pixel], short: float = 0) -> None:
    """`short` stops it before the token that it points at."""
    if len(points) < 2 or points[-1] == points[-2]:
        return
    colour = _TRAIL_COLOURS[way]
    *before, end = points
    last = end - before[-1]
    tip = end - last / abs(last) * min(short, abs(last) / 2)
    if way in ("shot", "miss"):
        for start, stop in pairwise([*before, tip]):
            canvas.dashes(start, stop, colour, 4 if way == "shot" else 2)
    else:
        shaft = tip - last / abs(last) * min(8, abs(last) / 2)
        canvas.line([*before, shaft], colour, 7 if way == "charge" else 3)
        canvas.disc(before[0], 5, colour)
    if way != "miss":
        canvas.arrowhead(tip, before[-1], colour, 20 if way == "charge" else 15)


def draw_blast(canvas: Canvas, at: Pixel, radius: float) -> None:
    canvas.disc(at, radius, "#ff8c1a55", "#ff8c1a", 3)
