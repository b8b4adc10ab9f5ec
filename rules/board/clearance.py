"""Where a base may not go, searched quickly enough for a board of eighty."""

from collections.abc import Iterable
from functools import lru_cache

from rules.board.geometry import Base, Point, dist, step, stride


def keep_outs(bases: Iterable[Base], model: Base, clear: int) -> list[tuple[Point, int]]:
    """The circles that the model's centre must stay out of."""
    number, _, radius, own = model
    return [
        (at, radius + theirs + (clear if side != own else 0))
        for other, at, theirs, side in bases
        if other != number
    ]


@lru_cache(maxsize=256)
def farthest(
    bases: tuple[Base, ...], model: Base, direction: Point, length: int, clear: int
) -> Point:
    """Remembered, since an order is weighed, labelled, drawn and played by the same moves."""
    circles, end = keep_outs(bases, model, clear), step(model.at, direction, length)
    while length > 0:
        if not (blocker := first_holding(end, circles)):
            return end
        while length > 0 and (depth := blocker[1] - dist(end, blocker[0])) > 0:
            length -= stride(depth)
            end = step(model.at, direction, length)
    return model.at


def first_holding(at: Point, circles: list[tuple[Point, int]]) -> tuple[Point, int] | None:
    x, y = at
    for (cx, cy), reach in circles:
        if -reach < (dx := cx - x) < reach and dx * dx + (cy - y) ** 2 < reach * reach:
            return Point(cx, cy), reach
    return None
