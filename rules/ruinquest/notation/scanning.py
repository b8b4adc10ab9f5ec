"""Reads a list of short phrases, with or without commas between them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from rules.board import quoted, tidy_order
from rules.core import Refusal

NUMBER = r"([0-9]{1,4})"
SIGNED = r"([-+] ?[0-9]{1,4})"
IS = " ?[:=]? ?"
CLAUSE_START = r"(?:^|(?<=[,;·])|(?<=[,;·] ))"
CLAUSE_END = r"(?=\.? ?(?:[,;·)]|$))"
GIVEN_NUMBER = rf"(?: ?[:=] ?x? ?{NUMBER}| ?x? ?{NUMBER}{CLAUSE_END})"
"""A number after its word. In `parry 3 wounds`, it belongs to the word that follows."""
_GAP = re.compile(r"""(?:[\s,;.!·•*/|&()"']|-(?= ?[a-z])|(?:and|with|an?)\b)*""")


class Notes(dict[str, Any]):
    """What has been read so far."""

    def __init__(self) -> None:
        super().__init__()
        self.said: dict[str, str] = {}
        """The words that gave each note that can be given only once."""


Note = Callable[[Notes, re.Match[str]], object]
Phrase = tuple[str, Note]
"""A pattern, and what to note when it is found."""


def scan(text: str, phrases: Sequence[Phrase], notes: Notes, advice: str) -> None:
    """The longest phrase that fits wins, and nothing is passed over."""
    text = tidy_order(text).lower().replace("armor", "armour")
    text = re.sub("(?<=[a-z])-(?=[a-z])", " ", text)
    patterns = [(re.compile(rf"(?:{pattern})\b"), note) for pattern, note in phrases]
    at = 0
    while (gap := _GAP.match(text, at)) and (at := gap.end()) < len(text):
        fits = [(found, note) for pattern, note in patterns if (found := pattern.match(text, at))]
        if not fits:
            start = max(text.rfind(mark, 0, at) for mark in ",;") + 1
            clause = re.split("[,;]", text[start:])[0].strip()
            unread = clause if len(clause) <= 40 else re.split("[,;]", text[at:])[0]
            raise Refusal(f"I cannot read {quoted(unread)}. {advice}")
        found, note = max(fits, key=lambda fit: fit[0].end())
        note(notes, found)
        at = found.end()


def any_of(words: Iterable[str]) -> str:
    return "(" + "|".join(sorted((word.lower() for word in words), key=len, reverse=True)) + ")"


def note_once(notes: Notes, name: str, value: object, found: re.Match[str]) -> None:
    earlier = notes.said.setdefault(name, found[0])
    if notes.setdefault(name, value) != value:
        raise Refusal(f"That says both {quoted(earlier)} and {quoted(found[0])}. Keep one.")


def setting(name: str, value: object = True) -> Note:
    return lambda notes, found: note_once(notes, name, value, found)


def counting(name: str) -> Note:
    return lambda notes, found: note_once(notes, name, number_in(found), found)


def adding(name: str) -> Note:
    """Adds the number found, or 1 if there is none."""
    return lambda notes, found: notes.update({name: notes.get(name, 0) + number_in(found)})


def number_in(found: re.Match[str]) -> int:
    digits = re.search(r"[-+]? ?[0-9]+", found[0])
    return int(digits[0].replace(" ", "")) if digits else 1


def within(notes: Mapping[str, Any], name: str, label: str, least: int, most: int) -> None:
    if name in notes and not least <= notes[name] <= most:
        raise Refusal(f"{label} must be from {least} to {most}, not {notes[name]}.")
