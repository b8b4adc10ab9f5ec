"""Numbers and names as players type them into forms and options."""

import re
import unicodedata
from collections.abc import Mapping

from bot.kit.text import listed, tidy
from rules.core import Refusal
from rules.core.typed import meant


def whole_number(text: str, what: str, low: int = 1, high: int = 10) -> int | None:
    """None if it was left empty. A unit or the stat's own letters may come with it."""
    text = unicodedata.normalize("NFKC", tidy(text))
    if not text:
        return None
    found = re.fullmatch(r"[^\W\d]*\s*(\d{1,4})[\s\"”′a-zA-Z]*", text)
    if not found or not low <= int(found[1]) <= high:
        raise Refusal(f"{what} must be a whole number from {low} to {high}, not “{text}”.")
    return int(found[1])


def lengths(text: str) -> tuple[float, ...]:
    """Inches, such as `3, 5.5`. A comma parts two of them, so decimals take a point."""
    words = re.sub(r"(?i)[,/\"”″]|in(?:ch(?:es)?)?\b|\band\b", " ", tidy(text)).split()
    if not words or not all(re.fullmatch(r"\d{1,3}(?:\.\d{1,2})?", word) for word in words):
        raise Refusal(f"I cannot read “{tidy(text)}” as inches. Write them like this: 3, 5.5")
    return tuple(map(float, words))


def one_of(text: str, names: Mapping[int, str], what: str) -> int:
    """The id that autocomplete filled in as `#id`, or the one name that the text fits."""
    found = [number for number in names if tidy(text) == f"#{number}"] or meant(text, names)
    if len(found) == 1 or (len(names) == 1 and not tidy(text)):
        return next(iter(found or names))
    raise Refusal(
        f"I cannot tell which {what} “{tidy(text)}” is. Pick {listed(names.values(), 'or')}."
    )
