"""What the players agree before a skirmish: the field, the light and the house rules."""

import re
from typing import Literal

from pydantic import Field

from rules.board import Square, quoted, read_square, require_square, tidy_order
from rules.core import Refusal, Value
from rules.ruinquest.skirmish.field import DEPLOYMENT_ROWS, MARKS, Terrain
from rules.ruinquest.terms import Light, Naturals, People

Land = Literal["ruins", "hills", "marsh", "open"]
FEWEST_SQUARES, MOST_COLUMNS, MOST_ROWS, MOST_ROUNDS = 8, 16, 20, 50

# The northern half of the ground between the deployment rows. The southern is the same, turned.
_LANDS: dict[Land, tuple[str, ...]] = {
    "ruins": (
        "............",
        ".##......^^.",
        ".#^......^..",
        ".......#....",
        "....^..##...",
        "~~..........",
    ),
    "hills": (
        "............",
        "..^^^....#..",
        ".^^#^^......",
        "..^^^.....^^",
        "........^^^#",
        "#........^^^",
    ),
    "marsh": (
        "............",
        ".~~.....^^..",
        "~~~~....^#..",
        ".~~.........",
        "......~~..~~",
        "~..~~~~~...~",
    ),
    "open": ("." * 12,) * 6,
}
_WORDS: dict[str, Terrain] = {
    "open": "open",
    "clear": "open",
    "rough": "rough",
    "water": "water",
    "swamp": "water",
    "rock": "rock",
    "ruin": "rock",
}
_PATCH = re.compile(r"([a-z][0-9]+)(?:-([a-z][0-9]+))?")


class Patch(Value):
    """A rectangle of terrain, by two opposite corners."""

    terrain: Terrain
    corner: Square
    across: Square

    def squares(self) -> list[Square]:
        (west, east), (north, south) = map(sorted, zip(self.corner, self.across, strict=True))
        return [Square(x, y) for x in range(west, east + 1) for y in range(north, south + 1)]


class Options(Value):
    land: Land = "ruins"
    patches: tuple[Patch, ...] = ()
    """Laid over the land, in order."""
    columns: int = Field(default=12, ge=FEWEST_SQUARES, le=MOST_COLUMNS)
    rows: int = Field(default=16, ge=FEWEST_SQUARES, le=MOST_ROWS)
    light: Light = "overcast"
    glowline: bool = False
    rounds: int = Field(default=20, ge=1, le=MOST_ROUNDS)
    advantaged: Literal[0, 1] | None = None
    naturals: Naturals = "printed"
    morale: bool = True
    lunars_are_chaos: bool = False
    peoples: tuple[People, People] = ("Orlanth", "Broos")
    """The ready-made warband that each seat begins the lobby with."""
    fresh: bool = False
    """Whether those warbands roll their traits anew."""


def lay_out(options: Options) -> tuple[str, ...]:
    """The field as rows of MARKS, with the land stretched to fit and the same for both sides."""
    half, columns, rows = _LANDS[options.land], options.columns, options.rows
    between = rows - 2 * DEPLOYMENT_ROWS

    def mark(column: int, row: int) -> str:
        if (row, column) > (rows - 1 - row, columns - 1 - column):
            column, row = columns - 1 - column, rows - 1 - row
        if row < DEPLOYMENT_ROWS:
            return MARKS["open"]
        marks = half[min((row - DEPLOYMENT_ROWS) * 2 * len(half) // between, len(half) - 1)]
        return marks[column * len(marks) // columns]

    ground = [[mark(column, row) for column in range(columns)] for row in range(rows)]
    for patch in options.patches:
        for corner in patch.corner, patch.across:
            require_square(corner, columns, rows)
        for at in patch.squares():
            if patch.terrain == "rock" and not DEPLOYMENT_ROWS <= at.row < rows - DEPLOYMENT_ROWS:
                raise Refusal(
                    f"{at} is where a side deploys. Keep rocks to rows {DEPLOYMENT_ROWS + 1}"
                    f"-{rows - DEPLOYMENT_ROWS}."
                )
            ground[at.row][at.column] = MARKS[patch.terrain]
    return tuple("".join(marks) for marks in ground)


def read_patches(text: str) -> tuple[Patch, ...]:
    """Reads such as `rock C5 D5, water A8-L9`."""
    patches = []
    terrain, unplaced = None, False
    for word in re.findall(r"[^\s,;:.]+", re.sub(" ?- ?", "-", tidy_order(text).lower())):
        if word.removesuffix("s") in _WORDS:
            if unplaced:
                break
            terrain, unplaced = _WORDS[word.removesuffix("s")], True
        elif terrain and (found := _PATCH.fullmatch(word)):
            corner, across = read_square(found[1]), read_square(found[2] or found[1])
            patches.append(Patch(terrain=terrain, corner=corner, across=across))
            unplaced = False
        elif word != "and":
            raise Refusal(
                f"I cannot read {quoted(word)} as terrain. Name rock, rough, water or open, and "
                "then its squares, such as: rock C5 D5, water A8-L9."
            )
    if unplaced:
        raise Refusal(f"Say which squares are {terrain}, such as: {terrain} C5 D5-E6.")
    return tuple(patches)
