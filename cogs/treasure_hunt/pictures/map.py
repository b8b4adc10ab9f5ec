"""The explored areas as a tree that hangs from the way out."""

from typing import Self

from PIL import Image

from bot.pictures import BACKGROUND, FAINT_INK, INK, Picture
from bot.text import counted
from cogs.treasure_hunt.pictures.canvas import GOLD, Canvas, blend
from cogs.treasure_hunt.telling import words
from rules.treasure_hunt.state import Area, Delve
from rules.treasure_hunt.tables.areas import Site
from rules.treasure_hunt.travel import routes

MOST_AREAS = 30
"""A bigger map is drawn around the party. The panel's text still lists every exit."""

LEAST_WIDTH, COLUMN, ROW = 720, 236, 128
BOX_WIDTH, BOX_HEIGHT = 208, 76
TOP, FOOT = 128, 112
HOME, PASSAGE, OPEN, DUNGEON = "#63c98a", "#5c616b", "#7cc0ff", "#c69bff"
_WATER, _DANGER = "#4f9fe0", "#e5534b"
_STONE = {Site.DUNGEON: "#8d96a5", Site.CAVE: "#b08d62"}

Point = tuple[float, float]


class MapPicture(Picture, kind="hunt.map"):
    areas: list[Area]
    """In the order found, so each comes after the one that it hangs from."""
    at: int
    marker: str

    @classmethod
    def of(cls, delve: Delve) -> Self:
        nearest = sorted(delve.areas, key=lambda area: len(routes.path(delve, area)))[:MOST_AREAS]
        alt = (
            f"A map of {counted(len(delve.areas), 'area')}. The party got to "
            f"{words.area_name(delve.here)}, {delve.here.depth} from the exit."
        )
        markers = {None: "YOU ARE HERE", "perished": "THEY FELL HERE", "teleported": "TELEPORTED"}
        return cls(
            alt=alt,
            areas=[area.model_copy() for area in sorted(nearest, key=lambda area: area.number)],
            at=delve.at,
            marker=markers.get(delve.ending, ""),
        )

    def draw(self) -> Image.Image:
        grid = _grid(self.areas)
        columns, rows = (1 + max(cell[axis] for cell in grid.values()) for axis in (0, 1))
        width, height = max(LEAST_WIDTH, columns * COLUMN + 12), TOP + (rows - 1) * ROW + 60 + FOOT
        left = (width - (columns - 1) * COLUMN) / 2
        centres: dict[int, Point] = {
            n: (left + column * COLUMN, TOP + row * ROW) for n, (column, row) in grid.items()
        }
        canvas = Canvas(width, height)
        self._draw_passages(canvas, centres)
        for area in self.areas:
            _draw_exits(canvas, area, centres[area.number])
            _draw_area(canvas, area, centres[area.number], self.marker * (area.number == self.at))
        _draw_key(canvas, width, height - 34)
        return canvas.finished()

    def _draw_passages(self, canvas: Canvas, centres: dict[int, Point]) -> None:
        parents = {area.number: area.parent for area in self.areas[1:] if area.parent}
        way_home = [self.at]
        while way_home[-1] in parents:
            way_home.append(parents[way_home[-1]])
        for number in sorted(parents, key=lambda number: number in way_home):
            (x, y), (from_x, from_y) = centres[number], centres[parents[number]]
            bend = from_y + ROW / 2 + 6
            points = (from_x, from_y, from_x, bend, x, bend, x, y)
            canvas.line(points, HOME if number in way_home else PASSAGE, 10)
        first = self.areas[0]
        x, y = centres[first.number]
        canvas.line((x, 40, x, y), HOME, 10)
        canvas.box((x - 104, 16, x + 104, 62), HOME, radius=23)
        label = f"{first.depth} MORE TO OUT" if first.depth else "WAY OUT"
        canvas.text((x, 38), label, 26, BACKGROUND, bold=True, within=186)


def _grid(areas: list[Area]) -> dict[int, tuple[int, int]]:
    """(column, row) for each area. A branch goes as far left as its neighbours allow."""

    def lay_out(area: Area) -> dict[int, tuple[int, int]]:
        cells = {area.number: (0, area.depth - areas[0].depth)}
        branches = [lay_out(child) for child in areas if child.parent == area.number]
        edge: dict[int, int] = {}
        for branch in sorted(branches, key=len, reverse=True):
            shift = max(edge.get(row, -1) + 1 - column for column, row in branch.values())
            for number, (column, row) in branch.items():
                cells[number] = column + shift, row
                edge[row] = max(edge.get(row, 0), column + shift)
                # The passages to a row run above it, so they claim room in the row before.
                edge[row - 1] = max(edge.get(row - 1, 0), column + shift)
        return cells

    return lay_out(areas[0])


def _draw_area(canvas: Canvas, area: Area, centre: Point, marker: str) -> None:
    x, y = centre
    tint = _DANGER if area.obstacle else _WATER if area.type.water else _STONE[area.site]
    left, top = x - BOX_WIDTH / 2, y - BOX_HEIGHT / 2
    right, bottom = left + BOX_WIDTH, top + BOX_HEIGHT
    radius = 8 if area.site is Site.DUNGEON else 30
    if marker:
        canvas.box((left - 6, top - 6, right + 6, bottom + 6), GOLD, radius=radius + 6)
    canvas.box((left, top, right, bottom), blend(tint, BACKGROUND, 0.68), tint, radius=radius)
    note = marker or ("obstacle" if area.obstacle else "water" if area.type.water else "")
    label = f"{area.number} {area.place.label}"
    canvas.text((x, y - 14 * bool(note) - 1), label, 28, bold=True, within=BOX_WIDTH - 22)
    colour = GOLD if marker else blend(tint, INK, 0.55)
    canvas.text((x, y + 17), note, 22, colour, bold=bool(marker), within=BOX_WIDTH - 30)


def _draw_exits(canvas: Canvas, area: Area, centre: Point) -> None:
    exits = [OPEN] * area.unexplored + [DUNGEON] * area.marked
    for index, colour in enumerate(exits):
        x = centre[0] + (-34, -72, 34, 72)[index % 4]
        y = centre[1] + BOX_HEIGHT / 2 + 23
        canvas.line((x, centre[1], x, y), colour, 6)
        _exit_sign(canvas, x, y, colour)


def _exit_sign(canvas: Canvas, x: float, y: float, colour: str) -> None:
    canvas.disc(x, y, 16, colour)
    canvas.text((x, y - 1), "?", 24, BACKGROUND, bold=True)


def _draw_key(canvas: Canvas, width: int, y: int) -> None:
    x = width / 2 - 330
    canvas.line((x, y, x + 34, y), HOME, 10)
    canvas.text((x + 48, y), "way out", 24, FAINT_INK, anchor="lm")
    for offset, colour, label in ((200, OPEN, "unexplored"), (420, DUNGEON, "into a dungeon")):
        _exit_sign(canvas, x + offset, y, colour)
        canvas.text((x + offset + 26, y), label, 24, FAINT_INK, anchor="lm")
