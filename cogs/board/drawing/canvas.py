"""The shapes that a board is drawn with."""

from collections.abc import Sequence
from functools import lru_cache

from bot.kit.pictures import FINE, FineCanvas, font

Pixel = complex
"""A place on the picture, as x + y·i, so that places can be added, scaled and turned."""


def drawable(text: str) -> str:
    """Without the characters that the font lacks, which would be drawn as empty boxes."""
    return "".join(filter(_has_glyph, text))


@lru_cache(maxsize=1024)
def _has_glyph(character: str) -> bool:
    return bytes(font(12).getmask(character)) != bytes(font(12).getmask("\uffff"))


class Canvas(FineCanvas):
    def box(
        self, corner: Pixel, far: Pixel, fill: str | None, rim: str | None = None, width: int = 1
    ) -> None:
        self._draw.rectangle(_fine([corner, far]), fill, rim, width * FINE)

    def disc(
        self, at: Pixel, radius: float, fill: str | None, rim: str | None = None, width: int = 1
    ) -> None:
        reach = radius * (1 + 1j)
        self._draw.ellipse(_fine([at - reach, at + reach]), fill, rim, width * FINE)

    def polygon(self, corners: Sequence[Pixel], fill: str) -> None:
        self._draw.polygon(_fine(corners), fill)

    def line(self, points: Sequence[Pixel], colour: str, width: float) -> None:
        self._draw.line(_fine(points), colour, round(width * FINE), joint="curve")

    def dashes(self, start: Pixel, end: Pixel, colour: str, width: float) -> None:
        length = abs(end - start)
        for along in range(0, int(length), 16):
            dash = (along, min(along + 9, length))
            self.line([start + (end - start) * part / length for part in dash], colour, width)

    def arrowhead(self, tip: Pixel, tail: Pixel, colour: str, size: float = 16) -> None:
        if tip != tail:
            back = (tail - tip) / abs(tail - tip) * size
            self.polygon([tip, tip + back * (1 + 0.5j), tip + back * (1 - 0.5j)], colour)

    def cross(self, at: Pixel, reach: float, colour: str, width: float) -> None:
        for arm in (reach * (1 + 1j), reach * (1 - 1j)):
            self.line([at - arm, at + arm], colour, width)

    def text(
        self, at: Pixel, text: str, size: int, ink: str, *, bold: bool = False, anchor: str = "mm"
    ) -> None:
        self._draw.text(_fine([at])[0], text, ink, font(size * FINE, bold=bold), anchor)


def _fine(points: Sequence[Pixel]) -> list[tuple[float, float]]:
    return [(point.real * FINE, point.imag * FINE) for point in points]
