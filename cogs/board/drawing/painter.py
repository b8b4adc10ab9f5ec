"""Puts the picture together: ground, grid, what happened, tokens, and the frame round them."""

from itertools import product
from typing import TYPE_CHECKING

from PIL import Image

from bot.kit.pictures import BACKGROUND, FAINT_INK, INK
from cogs.board.drawing.canvas import Canvas
from cogs.board.drawing.key import LINE, draw_key, lay_out_key
from cogs.board.drawing.layout import MARGIN, SMALLEST_TOKEN, WIDTH, Window, place_tokens
from cogs.board.drawing.scenery import draw_blast, draw_terrain, draw_trail
from cogs.board.drawing.tokens import draw_fallen, draw_tokens
from rules.board import Point, Square

if TYPE_CHECKING:
    from cogs.board.picture import BoardPicture

_GROUNDS = {
    "sand": ("#463c30", "#4e4336"),
    "grass": ("#2f4230", "#354a36"),
    "night": ("#1f2433", "#252b3c"),
}


def paint(picture: "BoardPicture") -> Image.Image:
    window = Window.around(_in_view(picture), picture.columns, picture.rows, picture.square)
    key = lay_out_key(picture, window)
    key_top = window.far.imag + 12
    height = int(key_top + key[-1][0].imag + LINE / 2 + 6)
    canvas = Canvas(WIDTH, height)

    _draw_ground(canvas, picture, window)
    for blast in picture.blasts:
        draw_blast(canvas, window.place(blast.at), window.pixels(blast.radius))
    for trail in picture.trails:
        pointed_at = [t.radius for t in picture.tokens if t.at in trail.points[-1:]]
        short = max(window.pixels(pointed_at[0]), SMALLEST_TOKEN) + 2 if pointed_at else 0
        draw_trail(canvas, trail.way, [window.place(point) for point in trail.points], short)
    _draw_frame(canvas, picture, window, height)
    for token in picture.tokens:
        if token.state == "fallen" and window.shows(at := window.place(token.at)):
            draw_fallen(canvas, token, at)
    standing = (token for token in picture.tokens if token.state != "fallen")
    draw_tokens(canvas, place_tokens(standing, window), window)
    draw_key(canvas, key_top, key)
    return canvas.finished()


def _in_view(picture: "BoardPicture") -> list[Point]:
    if picture.frame == "whole":
        return []
    points = [point for trail in picture.trails for point in trail.points]
    points += [blast.at for blast in picture.blasts]
    points += [token.at for token in picture.tokens if token.state == "active"]
    if picture.frame == "models" or not points:
        points += [token.at for token in picture.tokens]
        points += [
            Point(square.column * picture.square, square.row * picture.square)
            for patch in picture.patches
            if patch.terrain == "goal"
            for square in patch.squares
        ]
    return points


def _draw_ground(canvas: Canvas, picture: "BoardPicture", window: Window) -> None:
    dark, light = _GROUNDS[picture.ground]
    canvas.box(window.corner, window.far, dark)
    for column, row in product(window.columns, window.rows):
        if (column + row) % 2:
            corner = window.corner_of(Square(column, row))
            canvas.box(corner, corner + window.side * (1 + 1j), light)
    for patch in picture.patches:
        for square in patch.squares:
            if square.column in window.columns and square.row in window.rows:
                draw_terrain(canvas, window.corner_of(square), window.side, patch)
    for index in range(1, len(window.columns)):
        x = MARGIN + index * window.side
        canvas.line([x + MARGIN * 1j, x + window.far.imag * 1j], "#00000040", 1)
    for index in range(1, len(window.rows)):
        y = (MARGIN + index * window.side) * 1j
        canvas.line([MARGIN + y, window.far.real + y], "#00000040", 1)


def _draw_frame(canvas: Canvas, picture: "BoardPicture", window: Window, height: int) -> None:
    """Hides what hangs over the edge. A wall is solid, and the edge of a closer view is dashed."""
    north_west, south_east = window.corner, window.far
    north_east = complex(south_east.real, north_west.imag)
    south_west = complex(north_west.real, south_east.imag)
    canvas.box(0, complex(WIDTH, MARGIN), BACKGROUND)
    canvas.box(0, complex(MARGIN, height), BACKGROUND)
    canvas.box(north_east, complex(WIDTH, height), BACKGROUND)
    canvas.box(south_west, complex(WIDTH, height), BACKGROUND)
    for start, end, is_wall in (
        (north_west, north_east, window.rows.start == 0),
        (south_west, south_east, window.rows.stop == picture.rows),
        (north_west, south_west, window.columns.start == 0),
        (north_east, south_east, window.columns.stop == picture.columns),
    ):
        if is_wall:
            canvas.line([start, end], FAINT_INK, 3)
        else:
            canvas.dashes(start, end, FAINT_INK, 1)

    for index, column in enumerate(window.columns):
        at = complex(MARGIN + (index + 0.5) * window.side, MARGIN / 2 - 1)
        canvas.text(at, str(Square(column, 0))[0], 24, FAINT_INK, bold=True)
    for index, row in enumerate(window.rows):
        at = complex(MARGIN / 2 - 1, MARGIN + (index + 0.5) * window.side)
        canvas.text(at, str(row + 1), 24, FAINT_INK, bold=True)
    canvas.arrowhead(19 + 2j, 19 + 20j, INK, 14)
    canvas.text(19 + 28j, "N", 20, INK, bold=True)
