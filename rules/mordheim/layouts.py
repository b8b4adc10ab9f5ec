"""Legal spots for counters, for when there are too many to place freehand."""

from collections.abc import Iterable
from math import dist
from typing import Literal, NamedTuple

TableSize = Literal["4x4", "6x4"]
Spot = tuple[float, float]

INCHES: dict[TableSize, tuple[int, int]] = {"4x4": (48, 48), "6x4": (72, 48)}
EDGE = 10
FREEHAND: dict[TableSize, int] = {"4x4": 7, "6x4": 13}
"""The most counters 10" apart that usually fit when nobody plans ahead."""
FREEHAND_STASHES = 18


class Layout(NamedTuple):
    table: TableSize
    spacing: int
    spots: tuple[Spot, ...]
    """Inches from one corner."""


def _grid(xs: Iterable[float], ys: tuple[float, ...]) -> tuple[Spot, ...]:
    return tuple((x, y) for x in xs for y in ys)


_THIRTEEN = (
    *_grid([10], (17.25, 27.5, 38)),
    *((17.25, 10), (18.75, 32.75), (19.75, 21.25), (27.5, 10)),
    *_grid([27.75], (27.75, 38)),
    (32.75, 18.75),
    *_grid([38], (10, 27.75, 38)),
)
_NINES = (10.5, 19.5, 28.5, 37.5)
_SEVENS = (10, 17, 24, 31, 38)
_SIXES = (12, 18, 24, 30, 36)

# For each table, the widest spacing comes first.
CHEST_LAYOUTS = (
    Layout("4x4", 10, _THIRTEEN),
    Layout("4x4", 9, _grid(_NINES, _NINES)),
    Layout("4x4", 8, _grid(range(10, 35, 8), (10, 24, 38)) + _grid(range(14, 39, 8), (17, 31))),
    Layout("4x4", 7, _grid(_SEVENS, _SEVENS)),
    Layout(
        "6x4", 10, _grid(range(11, 62, 10), (10.5, 28.5)) + _grid(range(16, 57, 10), (19.5, 37.5))
    ),
    Layout("6x4", 9, _grid(range(12, 61, 16), _NINES) + _grid(range(20, 53, 16), (15, 24, 33))),
)
STASH_LAYOUT = Layout("4x4", 6, _grid(_SIXES, _SIXES))


def usual_table(warbands: int) -> TableSize:
    return "4x4" if warbands == 2 else "6x4"


def chest_layout(table: TableSize, counters: int) -> Layout:
    roomy = (each for each in CHEST_LAYOUTS if each.table == table and len(each.spots) >= counters)
    return thinned(next(roomy), counters)


def thinned(layout: Layout, counters: int) -> Layout:
    """Keeps that many of the spots, well spread out from the middle."""
    width, depth = INCHES[layout.table]
    spare = sorted(layout.spots, key=lambda spot: dist(spot, (width / 2, depth / 2)))
    kept = [spare.pop(0)]
    while len(kept) < counters:
        kept.append(max(spare, key=lambda spot: min(dist(spot, other) for other in kept)))
        spare.remove(kept[-1])
    return layout._replace(spots=tuple(sorted(kept)))
