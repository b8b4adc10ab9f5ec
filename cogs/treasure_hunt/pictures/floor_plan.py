"""Lays the tree of areas on a grid, each next to the one before it, so that the map winds."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import dist, isqrt

from rules.treasure_hunt.state import Area

Cell = tuple[int, int]
"""Column and row."""

LEAST_COLUMNS = 4
PATIENCE = 2_000
"""After this many tries, an area may lie further off, at the end of a longer passage."""


def floor_plan(areas: Sequence[Area]) -> dict[int, Cell]:
    """Areas are laid in the order found, so a growing map mostly keeps its shape."""
    columns = max(LEAST_COLUMNS, isqrt(len(areas)) + 1)
    cells = {areas[0].number: (1, 0)}
    tries = 0

    def lay(index: int, midpoints: set[Cell]) -> bool:
        nonlocal tries
        if index == len(areas):
            return True
        area = areas[index]
        x, y = origin = cells[area.parent or 0]
        reach = 1 if tries < PATIENCE else len(areas)
        near = product(range(columns), range(max(0, y - reach), y + reach + 1))
        free = [cell for cell in near if abs(cell[0] - x) <= reach and cell not in cells.values()]
        for cell in sorted(free, key=lambda cell: (dist(origin, cell), cell[1], -cell[0])):
            midpoint = x + cell[0], y + cell[1]  # Diagonal passages that share one would cross.
            if midpoint in midpoints and reach == 1:
                continue
            tries += 1
            cells[area.number] = cell
            hopeful = reach > 1 or _leaves_room(areas[index + 1 :], cells, columns)
            if hopeful and lay(index + 1, midpoints | {midpoint}):
                return True
            del cells[area.number]
        return False

    while not lay(1, set()):
        tries = PATIENCE
    return cells


def _leaves_room(unlaid: Sequence[Area], cells: dict[int, Cell], columns: int) -> bool:
    """Whether each area on the grid has a free neighbour for each of those that it leads to."""
    taken = set(cells.values())
    for parent, wanted in Counter(area.parent for area in unlaid).items():
        if parent is not None and parent in cells:
            x, y = cells[parent]
            around = product(range(max(0, x - 1), min(columns, x + 2)), range(max(0, y - 1), y + 2))
            if sum(cell not in taken for cell in around) < wanted:
                return False
    return True
