"""What the quick rolls' buttons have in common."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from bot.app.keeper import STALE as STALE
from bot.kit.steps.codes import decoding
from bot.kit.text import tidy

T = TypeVar("T")

ROUTE = "rq"
_BETWEEN = "‖"


unpacking = partial(decoding, STALE)


def nth(things: Sequence[T], place: str) -> T:
    with unpacking():
        return things[range(len(things)).index(int(place))]


def footer_of(*parts: str) -> str:
    """Texts that are too long for a custom id, for a button to read back from its message."""
    return f" {_BETWEEN} ".join(tidy(part.replace(_BETWEEN, " ")) for part in parts)


def parts_of(footer: str) -> list[str]:
    return [part.strip() for part in footer.split(_BETWEEN)]
