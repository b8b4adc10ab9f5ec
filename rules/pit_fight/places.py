"""The border squares, where gangs are deployed."""

from collections.abc import Iterable, Sequence

from rules.board import Point, Square, dist, require_square
from rules.core import Refusal
from rules.pit_fight.state import RADIUS, SIZE, SQUARE, Floor

_COLUMNS = SIZE // SQUARE
_AT_THE_WALL = {0: RADIUS, _COLUMNS - 1: SIZE - RADIUS}

BORDER = {
    Square(column, row): Point(
        *(_AT_THE_WALL.get(n, n * SQUARE + SQUARE // 2) for n in (column, row))
    )
    for row in range(_COLUMNS)
    for column in range(_COLUMNS)
    if column in _AT_THE_WALL or row in _AT_THE_WALL
}
"""Where a model stands in each, in the order that breaks ties."""
_MID_WALL = [square for square in BORDER if _COLUMNS // 2 in square]


def empty_squares(floor: Floor) -> list[Square]:
    taken = {fighter.at for fighter in floor.living()}
    return [square for square, at in BORDER.items() if at not in taken]


def check_places(floor: Floor, seat: int, squares: Sequence[Square]) -> None:
    if len(squares) != (wanted := len(floor.drafted(seat))):
        raise Refusal(f"Name one border square for each of your models: {wanted} in all.")
    empty = empty_squares(floor)
    for square in squares:
        require_square(square, _COLUMNS, _COLUMNS)
        if square not in BORDER:
            raise Refusal(f"{square} is not by the wall. Use column A or I, or row 1 or 9.")
        if square not in empty:
            raise Refusal(f"{square} is taken. Each model needs an empty square of its own.")
        empty.remove(square)


def scattered(floor: Floor, seat: int) -> tuple[Square, ...]:
    """Each model in turn goes as far as it can from everyone already placed."""
    placed = [fighter.base.at for fighter in floor.living()]
    squares = []
    for _ in floor.drafted(seat):
        square = _farthest(BORDER, placed)
        squares.append(square)
        placed.append(BORDER[square])
    return tuple(squares)


def together(floor: Floor, seat: int) -> tuple[Square, ...]:
    """Side by side, far from the other gangs, but not so far that round 1 is all walking."""
    placed = [fighter.base.at for fighter in floor.living()]
    anchor = BORDER[_farthest(_MID_WALL if len(floor.order) <= len(_MID_WALL) else BORDER, placed)]
    nearest = sorted(empty_squares(floor), key=lambda square: dist(BORDER[square], anchor))
    return tuple(nearest[: len(floor.drafted(seat))])


def _farthest(squares: Iterable[Square], placed: Sequence[Point]) -> Square:
    return max(squares, key=lambda s: min((dist(BORDER[s], at) for at in placed), default=0))
