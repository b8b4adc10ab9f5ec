"""The phrases that figures and attacks share: RF, weapon, armour, shield and parries."""

import re
from collections import Counter

from rules.ruinquest.notation.scanning import (
    CLAUSE_END,
    CLAUSE_START,
    GIVEN_NUMBER,
    IS,
    NUMBER,
    Notes,
    Phrase,
    adding,
    any_of,
    counting,
    note_once,
    setting,
)
from rules.ruinquest.terms import (
    ARMOURS,
    LOCATIONS,
    METALS,
    Armour,
    Location,
    Suit,
    all_over,
    suit_of,
)

_PARTS: dict[str, tuple[Location, ...]] = {
    "torso": ("lower torso", "upper torso"),
    "limbs": ("legs", "arms"),
    "helmet": ("head",),
    "helm": ("head",),
    **{place: (place,) for place in LOCATIONS},
}
"""The wider come first, so that a single location overrides them."""
_PART, _METAL, _WORN = any_of(_PARTS), any_of(METALS), any_of((*ARMOURS, "bare", "no"))
_WEAPON = "(?:weapon|sword|spear|axe|mace|maul|club|blade|scimitar)s?"
# Shields are all alike, so "iron shield" may be a slip for either of two things.
_ALONE = "(?! shield)"


def _weapon(notes: Notes, found: re.Match[str]) -> None:
    note_once(notes, "weapon", found[1], found)


def _armour(word: str) -> str:
    return word if word in ARMOURS else "none"


def _overall(notes: Notes, found: re.Match[str]) -> None:
    note_once(notes, "overall", _armour(found[1]), found)


def _piece(notes: Notes, found: re.Match[str]) -> None:
    worn, part = sorted(found.groups(), key=lambda word: word in _PARTS)
    note_once(notes, part, _armour(worn), found)


OFFENCE: tuple[Phrase, ...] = (
    (rf"(?:rf|rune ?fight){IS}{NUMBER}|{CLAUSE_START}{NUMBER}{CLAUSE_END}", counting("rf")),
    (rf"{_METAL} {_WEAPON}", _weapon),
    (rf"weapon{IS}{_METAL}", _weapon),
)
DEFENCE: tuple[Phrase, ...] = (
    (rf"{_WORN} armour", _overall),
    (rf"armour{IS}{_WORN}", _overall),
    ("(leather|unarmoured)", _overall),
    (rf"{_WORN} (?:armour on |on )?(?:the )?{_PART}", _piece),
    (rf"{_PART}{IS}{_WORN}", _piece),
    (rf"shields?(?:{IS}yes)?", setting("shield")),
    (rf"(?:no|without(?: a)?) shields?|shield{IS}no{CLAUSE_END}", setting("shield", False)),
    (rf"(?:\+?1 )?parry|\+?{NUMBER} ?(?:x parry|parries)", adding("parries")),
    (rf"parr(?:y|ies){GIVEN_NUMBER}", adding("parries")),
)
METAL_AS_WEAPON: Phrase = (_METAL + _ALONE, _weapon)
METAL_AS_ARMOUR: Phrase = (any_of((*METALS, "none")) + _ALONE, _overall)
"""Where a target or its armour is asked for, that is what "iron" alone means."""


def take_suit(notes: Notes, usual: Armour | Suit) -> Suit:
    beneath = notes.pop("overall", usual)
    pieces = all_over(beneath) if beneath in ARMOURS else beneath
    worn = dict(zip(LOCATIONS, pieces, strict=True))
    for part, places in _PARTS.items():
        if part in notes:
            worn |= dict.fromkeys(places, notes.pop(part))
    return suit_of([*worn.values()])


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
