"""Reads a list of short phrases, with or without commas between them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rules.board import quoted, tidy_order
from rules.core import Refusal
from rules.ruinquest.terms import ARMOURS, LOCATIONS, METALS, Armour, Location, Suit, suit_of

Notes = dict[str, Any]
"""What has been read so far."""
Phrase = tuple[str, Callable[[Notes, re.Match[str]], object]]
"""A pattern, and what to note when it is found."""

NUMBER = r"([0-9]{1,4})"
SIGNED = r"([-+] ?[0-9]{1,4})"
_GAP = re.compile(r"(?:[\s,;.·]|and\b|with\b|an?\b)*")
_PARTS: dict[str, tuple[Location, ...]] = {place: (place,) for place in LOCATIONS} | {
    "torso": ("lower torso", "upper torso"),
    "helmet": ("head",),
    "limbs": ("legs", "arms"),
}


def scan(text: str, phrases: Sequence[Phrase], example: str) -> Notes:
    """The longest phrase that fits wins, and nothing is passed over."""
    rest = tidy_order(text).lower().replace("armor", "armour")
    notes: Notes = {}
    while rest := _GAP.sub("", rest, count=1):
        fits = [
            (m, note) for pattern, note in phrases if (m := re.match(rf"(?:{pattern})\b", rest))
        ]
        if not fits:
            unread = quoted(re.split("[,;]", rest)[0])
            raise Refusal(f"I cannot read {unread}. Use phrases such as: {example}.")
        found, note = max(fits, key=lambda fit: fit[0].end())
        note(notes, found)
        rest = rest[found.end() :]
    return notes


def any_of(words: Iterable[str]) -> str:
    return "(" + "|".join(sorted((word.lower() for word in words), key=len, reverse=True)) + ")"


def setting(name: str, value: object = True) -> Callable[[Notes, re.Match[str]], object]:
    return lambda notes, _: notes.update({name: value})


def adding(name: str) -> Callable[[Notes, re.Match[str]], object]:
    """Adds the number found, or 1 if there is none."""
    return lambda notes, found: notes.update({name: notes.get(name, 0) + number_in(found)})


def number_in(found: re.Match[str]) -> int:
    digits = re.search(r"[-+]? ?[0-9]+", found[0])
    return int(digits[0].replace(" ", "")) if digits else 1


def within(notes: Notes, name: str, label: str, least: int, most: int) -> None:
    if name in notes and not least <= notes[name] <= most:
        raise Refusal(f"{label} must be from {least} to {most}, not {notes[name]}.")


def _rf(notes: Notes, found: re.Match[str]) -> None:
    # A bare number is an RF, so a stray one must not quietly replace the real one.
    if notes.setdefault("rf", number_in(found)) != number_in(found):
        raise Refusal(
            f"That gives the RF twice, as {notes['rf']} and {number_in(found)}. Keep one."
        )


def _piece(notes: Notes, found: re.Match[str]) -> None:
    armour = "none" if found[1] in ("bare", "no") else found[1]
    notes.setdefault("pieces", {}).update(dict.fromkeys(_PARTS[found[2]], armour))


ARMS: tuple[Phrase, ...] = (
    (rf"rf ?[:=]? ?{NUMBER}|{NUMBER}", _rf),
    (rf"{any_of(METALS)}(?: weapons?)?", lambda notes, found: notes.update(weapon=found[1])),
    (rf"{any_of(ARMOURS)} armour", lambda notes, found: notes.update(overall=found[1])),
    ("leather", setting("overall", "leather")),
    ("no armour|unarmoured", setting("overall", "none")),
    (rf"{any_of((*ARMOURS, 'bare'))} (?:on )?(?:the )?{any_of(_PARTS)}", _piece),
    ("shield", setting("shield")),
    ("no shield", setting("shield", False)),
    (rf"(?:{NUMBER} )?parr(?:y|ies)", adding("parries")),
)
"""The phrases that figures and attacks share."""


def take_suit(notes: Notes, usual: Armour) -> Suit:
    overall, pieces = notes.pop("overall", usual), notes.pop("pieces", {})
    return suit_of([pieces.get(place, overall) for place in LOCATIONS])


def write_suit(suit: Suit, geas: Location | None = None) -> list[str]:
    worn = {place: piece for place, piece in zip(LOCATIONS, suit, strict=True) if place != geas}
    overall = Counter(worn.values()).most_common(1)[0][0]
    names: dict[str, Armour] = {place: piece for place, piece in worn.items() if piece != overall}
    for pair in "torso", "limbs":
        one, other = _PARTS[pair]
        if one in names and names[one] == names.get(other):
            names[pair] = names.pop(one)
            del names[other]
    return [
        f"{'no' if overall == 'none' else overall} armour",
        *(f"{'bare' if piece == 'none' else piece} {name}" for name, piece in names.items()),
        *([f"geas on the {geas}"] if geas else []),
    ]


def write_parries(parries: int) -> list[str]:
    return [f"{parries} parries" if parries > 1 else "parry"] if parries else []
