"""The ground: distance, sight and the cost of crossing it."""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from heapq import heappop, heappush
from typing import Literal

from rules.board import Square

Terrain = Literal["open", "rough", "water", "rock"]
MARKS: dict[Terrain, str] = {"open": ".", "rough": "^", "water": "~", "rock": "#"}
DEPLOYMENT_ROWS = 2

Routes = dict[Square, tuple[Square, ...]]
"""Each square that can be reached, cheapest first, with the way there from the start."""

_TERRAINS = {mark: terrain for terrain, mark in MARKS.items()}
# Straight steps come first, so that of equally short ways the straightest is taken.
_STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1))


def distance(one: Square, other: Square) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def crow_flight(one: Square, other: Square) -> int:
    """The squared straight-line distance, which only breaks ties."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def opposite(centre: Square, one: Square, other: Square) -> bool:
    """Whether two squares lie on far sides of a third."""
    across = (one[0] - centre[0]) * (other[0] - centre[0])
    return across + (one[1] - centre[1]) * (other[1] - centre[1]) < 0


@cache
def _crossed(dx: int, dy: int) -> tuple[tuple[int, int], ...]:
    return tuple(
        (x, y)
        for x in range(min(dx, 0), max(dx, 0) + 1)
        for y in range(min(dy, 0), max(dy, 0) + 1)
        if (x, y) not in ((0, 0), (dx, dy)) and 2 * abs(dx * y - dy * x) < abs(dx) + abs(dy)
    )


class Field:
    def __init__(self, ground: tuple[str, ...]) -> None:
        self.columns, self.rows = len(ground[0]), len(ground)
        self.terrain = {
            Square(column, row): _TERRAINS[mark]
            for row, marks in enumerate(ground)
            for column, mark in enumerate(marks)
        }
        self.rocks = frozenset(at for at, terrain in self.terrain.items() if terrain == "rock")
        self.exits = [
            {at: tuple(self._steps_from(at, swims)) for at in self.terrain}
            for swims in (False, True)
        ]

    def enterable(self, at: tuple[int, int]) -> bool:
        return at in self.terrain and at not in self.rocks

    def _steps_from(self, at: Square, swims: bool) -> Iterator[tuple[Square, int]]:
        for dx, dy in _STEPS:
            to = Square(at.column + dx, at.row + dy)
            squeezed = (to.column, at.row) in self.rocks and (at.column, to.row) in self.rocks
            if self.enterable(to) and not squeezed:
                easy = self.terrain[to] == "open" or (swims and self.terrain[to] == "water")
                yield to, 1 if easy else 2

    def obstacle(self, start: Square, end: Square, occupied: Collection[Square]) -> Square | None:
        """A square that blocks sight between two others."""
        for x, y in _crossed(end[0] - start[0], end[1] - start[1]):
            at = start[0] + x, start[1] + y
            if at in self.rocks or at in occupied:
                return Square(*at)
        return None

    def routes(self, start: Square, move: int, swims: bool, foes: Collection[Square]) -> Routes:
        """Ways that may pass through friends and may end on one: the caller rules those out."""
        exits = self.exits[swims]
        guarded = {(x + dx, y + dy) for x, y in foes for dx, dy in _STEPS}
        found: Routes = {}
        costs = {start: 0}
        by_cost: list[Routes] = [{start: (start,)}, *({} for _ in range(move))]
        for spent, reached in enumerate(by_cost):
            for at, way in reached.items():
                if at in found:
                    continue
                found[at] = way
                if spent == move or (spent and at in guarded):
                    continue
                for to, cost in exits[at]:
                    if spent + cost < costs.get(to, move + 1) and to not in foes:
                        costs[to] = spent + cost
                        by_cost[spent + cost][to] = (*way, to)
        return found


@lru_cache(maxsize=256)
def walking_distances(field: Field, goal: Square, swims: bool) -> dict[Square, int]:
    """How far each square is from the goal by the cheapest way, were nobody in it."""
    exits = field.exits[swims]
    costs = {goal: 0}
    frontier = [(0, goal)]
    while frontier:
        spent, at = heappop(frontier)
        for to, cost in exits[at]:
            if to not in costs:
                costs[to] = spent + cost
                heappush(frontier, (spent + cost, to))
    return costs


@lru_cache(maxsize=8)
def field_of(ground: tuple[str, ...]) -> Field:
    return Field(ground)
