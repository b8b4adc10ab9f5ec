"""A legal layout of counters, as a picture and in words."""

from itertools import groupby

from PIL import Image, ImageDraw

from bot.kit.pictures import BACKGROUND, FAINT_INK, INK, PANEL, Picture, font
from rules.mordheim.layouts import EDGE, INCHES, Layout, Spot

GOLD = "#e0b040"
GRID = "#3a3d44"
WIDTH = 900
MARGIN = 24
CAPTION = 60
SMOOTHING = 2


def feet(table: str) -> str:
    return f"{table.replace('x', '×')} ft"


def spots_in_words(layout: Layout) -> list[str]:
    rows = groupby(sorted(layout.spots, key=lambda spot: spot[::-1]), key=lambda spot: spot[1])
    listed = (" ".join(f"({x:g}, {y:g})" for x, y in row) for _, row in rows)
    return ["-# Inches (along, in) from one corner: " + " ".join(listed)]


class LayoutPicture(Picture, kind="mordheim.layout"):
    width: int
    depth: int
    spacing: int
    spots: tuple[Spot, ...]

    @classmethod
    def of(cls, layout: Layout) -> "LayoutPicture":
        width, depth = INCHES[layout.table]
        alt = (
            f"A {feet(layout.table)} table with {len(layout.spots)} spots for counters, at least "
            f"{layout.spacing} inches apart and {EDGE} from every edge."
        )
        return cls(alt=alt, width=width, depth=depth, spacing=layout.spacing, spots=layout.spots)

    def draw(self) -> Image.Image:
        scale = (WIDTH - 2 * MARGIN) / self.width
        height = round(self.depth * scale) + MARGIN + CAPTION
        image = Image.new("RGB", (WIDTH, height), BACKGROUND)
        pen = ImageDraw.Draw(image)

        def at(x: float, y: float) -> tuple[float, float]:
            return MARGIN + x * scale, MARGIN + (self.depth - y) * scale

        pen.rectangle([at(0, self.depth), at(self.width, 0)], fill=PANEL)
        for foot in range(12, self.width, 12):
            pen.line([at(foot, 0), at(foot, self.depth)], fill=GRID, width=2)
        for foot in range(12, self.depth, 12):
            pen.line([at(0, foot), at(self.width, foot)], fill=GRID, width=2)
        pen.rectangle([at(0, self.depth), at(self.width, 0)], outline=FAINT_INK, width=3)
        legal = [at(EDGE, self.depth - EDGE), at(self.width - EDGE, EDGE)]
        pen.rectangle(legal, outline="#6d6238", width=2)

        disc = Image.new("L", (30 * SMOOTHING,) * 2)
        ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), fill=255)
        disc = disc.reduce(SMOOTHING)
        for x, y in self.spots:
            across, down = at(x, y)
            image.paste(GOLD, (round(across) - 15, round(down) - 15), disc)
            label, size = f"{x:g}, {y:g}", 32 if self.width == self.depth else 28
            pen.text(
                (across, down + 20), label, INK, font(size), "mt", stroke_width=4, stroke_fill=PANEL
            )

        across, down = at(0, 0)
        pen.text((across + 12, down - 12), "0, 0", GOLD, font(32, bold=True), "ls")
        caption = f"Inches along, then in · squares are 1 ft · {self.spacing}″ apart or more"
        pen.text((WIDTH / 2, height - CAPTION / 2), caption, FAINT_INK, font(30), "mm")
        return image
