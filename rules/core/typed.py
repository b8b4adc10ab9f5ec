"""Text as it arrives from a phone, a forum post or a word processor."""

import unicodedata

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("“”„‟«»″", '"') | dict.fromkeys("‘’‚′´", "'") | dict.fromkeys("‐‑‒–—−", "-")
)
JOINERS = "\u200c\u200d"
"""Unseen, but emoji and some scripts need them."""


def plain_marks(text: str) -> str:
    """With straight quotes and hyphens. Do it before `legible`, which splits a double prime."""
    return text.translate(_PLAIN_MARKS)


def legible(text: str, *, keep: str = "") -> str:
    """With ordinary letters and digits for fancy ones, and without unseen characters."""
    return "".join(
        character
        for character in unicodedata.normalize("NFKC", text)
        if character.isspace()
        or character in keep
        or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
