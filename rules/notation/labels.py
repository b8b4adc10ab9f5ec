"""The words round a roll. None that could be notation is taken for a label."""

import re

from rules.notation.modifiers import DICE
from rules.notation.reader import END, NUMBER, STAGES, WORD, Reader, Token

ADVANTAGE = {"adv": "kh", "advantage": "kh"} | dict.fromkeys(
    ("dis", "disadv", "disadvantage"), "kl"
)

_COULD_BE_NOTATION = re.compile(
    r"adv(?!en|ic|is|er)\w*|disad\w*|dis|explod\w*|keep|drop|highest|lowest|best|worst|twice|thrice"
    r"|plus|minus|times|half|halved?|doubled?|total|sum|dc|ac|ld|over|under|one|two|three|ones|sixes|[b-hj-z]"
)
_CLOSING = {"[": "]", "(": ")"}


def read_label(reader: Reader) -> str | None:
    """Takes a label if one comes next: plain words, words in brackets, or all that follows a #."""
    first = reader.peek()
    if reader.take("#"):
        while not reader.sees(";", END):
            reader.place += 1
        return reader.typed(first.end, reader.last.end)
    if note := read_note(reader):
        return note
    starts_one = first.kind == WORD or (first.kind in STAGES and reader.peek(1).kind != NUMBER)
    if not starts_one or (reader.place and reader.joined and reader.last.kind != ";"):
        return None
    start = reader.place
    while _is_prose(reader):
        reader.place += 1
    return (
        reader.typed(first.start, reader.last.end).rstrip(":,.") if reader.place > start else None
    )


def read_note(reader: Reader) -> str | None:
    """Takes [fire] or (stealth)."""
    first, start = reader.peek(), reader.place
    if first.kind not in _CLOSING or reader.peek(1).kind not in (WORD, *STAGES):
        return None
    reader.place += 1
    while _is_prose(reader):
        reader.place += 1
    if reader.take(_CLOSING[first.kind]):
        return reader.typed(first.end, reader.last.start)
    reader.place = start
    return None


def read_damage_type(reader: Reader) -> str | None:
    """Takes the "fire" of 2d6 fire + 1d8 cold."""
    more_dice = (
        reader.peek(1).kind == "+" and reader.peek(2 + (reader.peek(2).kind == NUMBER)).kind in DICE
    )
    return read_label(reader) if reader.sees(WORD) and more_dice else None


def _is_prose(reader: Reader) -> bool:
    token, following = reader.peek(), reader.peek(1)
    if token.text in ("with", "vs") and (following.text in (*ADVANTAGE, "dc", "ac")):
        return False
    if token.kind == WORD:
        ending = reader.joined and reader.last.text in ("'", "’", "-")
        compound = following.text == "-" and _is_word(reader.peek(2))
        return ending or compound or not _COULD_BE_NOTATION.fullmatch(token.text)
    if token.kind in (*STAGES, "on"):
        return following.kind != NUMBER
    if token.kind == "-":
        return reader.joined and _is_word(following)
    return (
        token.kind not in DICE
        and (token.text in "'’,.:?&" or _is_picture(token))
        and token.kind != END
    )


def _is_word(token: Token) -> bool:
    return token.kind == WORD


def _is_picture(token: Token) -> bool:
    return token.text > "\u2600" and not token.text.isalnum()
