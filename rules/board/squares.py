"""The lettered grid: letters run west to east, and numbers north to south."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from rules.core import Refusal

SQUARE = re.compile(r"([a-z]) ?-?([0-9]{1,3})", re.IGNORECASE | re.ASCII)


class Square(NamedTuple):
    """Counted from 0, so A1 is (0, 0)."""

    column: int
    row: int

    def __str__(self) -> str:
        letter = ascii_uppercase[self.column] if 0 <= self.column < 26 else "?"
        return f"{letter}{self.row + 1}"


def read_square(text: str) -> Square:
    found = SQUARE.fullmatch(text.strip())
    if not found:
        raise Refusal(f"“{text[:40]}” is not a square. Give a letter and a number, such as C4.")
    return Square(ascii_uppercase.index(found[1].upper()), int(found[2]) - 1)


def require_square(square: Square, columns: int, rows: int) -> None:
    if not (0 <= square.column < columns and 0 <= square.row < rows):
        last = Square(columns - 1, rows - 1)
        raise Refusal(f"{square} is off the board. The squares run from A1 to {last}.")
