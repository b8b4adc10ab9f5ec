"""Smooth drawing: everything is drawn at twice the size, and then shrunk."""

from collections.abc import Sequence

from PIL import Image, ImageColor, ImageDraw

from bot.pictures import BACKGROUND, INK, font

SCALE = 2
GOLD = "#f0c04a"

Box = tuple[float, float, float, float]


def blend(colour: str, other: str, share: float) -> str:
    """That share of the other colour."""
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def _scaled(numbers: Sequence[float]) -> list[float]:
    return [number * SCALE for number in numbers]


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width * SCALE, height * SCALE), BACKGROUND)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, box: Box, fill: str, edge: str | None = None, *, radius: int = 14) -> None:
        self._draw.rounded_rectangle(_scaled(box), radius * SCALE, fill, edge, 3 * SCALE)

    def oval(self, box: Box, fill: str | None, edge: str | None = None, width: float = 3) -> None:
        self._draw.ellipse(_scaled(box), fill, edge, round(width * SCALE))

    def disc(self, x: float, y: float, radius: float, fill: str, edge: str | None = None) -> None:
        self.oval((x - radius, y - radius, x + radius, y + radius), fill, edge)

    def polygon(self, points: Sequence[float], fill: str) -> None:
        self._draw.polygon(_scaled(points), fill)

    def line(self, points: Sequence[float], colour: str, width: float) -> None:
        self._draw.line(_scaled(points), colour, round(width * SCALE), joint="curve")
        for x, y in (points[:2], points[-2:]):
            self.disc(x, y, width / 2 - 0.5, colour)

    def text(
        self,
        at: tuple[float, float],
        text: str,
        size: int,
        colour: str = INK,
        *,
        anchor: str = "mm",
        bold: bool = False,
        within: float = 10_000,
    ) -> None:
        """It shrinks to stay within that width."""
        size = min(size, int(size * within / max(1, self.width_of(text, size, bold=bold))))
        face = font(max(size, 8) * SCALE, bold=bold)
        self._draw.text((at[0] * SCALE, at[1] * SCALE), text, colour, face, anchor)

    def width_of(self, text: str, size: int, *, bold: bool = False) -> float:
        return font(size * SCALE, bold=bold).getlength(text) / SCALE

    def finished(self) -> Image.Image:
        return self._image.reduce(SCALE)
