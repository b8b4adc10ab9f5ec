"""What the quick rolls' buttons have in common."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from bot.kit.cards import Button, Card, Press
from bot.kit.presenter import refusal_card
from bot.kit.steps.codes import decoding
from bot.kit.text import tidy
from rules.core import Refusal

T = TypeVar("T")

ROUTE = "rq"
STALE = "I cannot read that button any more. Type the command again."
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


def to_mend(refusal: Refusal, form: Press, blanks: Sequence[str], reopen: Button) -> Card:
    """A refused form. What was typed waits in the footer, for `reopen` to put back."""
    typed = footer_of(*(f"{name}: {form.fields.get(name, '')}" for name in blanks))
    return refusal_card(refusal, [reopen]).model_copy(update={"footer": typed})


def typed_before(press: Press) -> dict[str, str]:
    lines = (line.partition(":") for line in parts_of(press.footer))
    return {name: text.strip() for name, _, text in lines}
