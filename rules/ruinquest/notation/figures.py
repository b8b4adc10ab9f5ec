"""A figure in words: `Humakt runepriest, RF 8, iron weapon, bare head, Death rune`."""

import re
from collections import Counter
from typing import NamedTuple

from rules.core import Refusal
from rules.ruinquest.figures.figure import (
    MOST_BONUSES,
    MOST_PARRIES,
    MOST_RF,
    MOST_RUNES,
    MOST_WOUNDS,
    Figure,
    recruit,
)
from rules.ruinquest.figures.peoples import MOST_BONUS, WAYS, Bonus
from rules.ruinquest.notation.scanning import (
    ARMS,
    NUMBER,
    Notes,
    Phrase,
    any_of,
    number_in,
    scan,
    setting,
    take_suit,
    within,
    write_parries,
    write_suit,
)
from rules.ruinquest.terms import LOCATIONS, RANKS, RUNES, SIZES, TAGS, TRAITS, People, Trait

EXAMPLE = (
    "Orlanth initiate, RF 7, 3 wounds, iron weapon, shield, leather armour, bronze head, "
    "parry, dodge, +1 damage against chaos, Thunder rune"
)
KIT: tuple[Trait, ...] = ("shield", "bow", "sling", "mounted")

_PEOPLES: dict[str, People] = {
    name.lower(): people for people, ways in WAYS.items() for name in (people, ways.member)
}
_RANKS = {rank: rank for rank in RANKS} | {
    "soldier": "warrior",
    "priest": "runepriest",
    "rune priest": "runepriest",
    "lord": "runelord",
    "rune lord": "runelord",
}
_TAG = any_of(TAGS)


def _people(notes: Notes, found: re.Match[str]) -> None:
    named = {_PEOPLES[found[1]], *notes.get("peoples", ())}
    if len(named) > 1 and named not in ({"Ducks", "Orlanth"}, {"Ducks", "Humakt"}):
        raise Refusal("A figure has one people. Only a duck adds a cult: Orlanth or Humakt.")
    notes["peoples"] = named


def _bonus(notes: Notes, found: re.Match[str]) -> None:
    named = re.findall(_TAG, found[3] or "")
    kind = "TN" if found[2] == "tn" else "damage", tuple(tag for tag in TAGS if tag in named)
    amounts = notes.setdefault("bonuses", Counter())
    amounts[kind] += int(found[1])
    within({"bonus": amounts[kind]}, "bonus", "A bonus", 1, MOST_BONUS)


def _runes(notes: Notes, found: re.Match[str]) -> None:
    notes.setdefault("runes", []).extend([found[2].capitalize()] * int(found[1] or 1))


_PHRASES: tuple[Phrase, ...] = (
    *ARMS,
    (rf"(?:of )?{any_of(_PEOPLES)}", _people),
    (any_of(_RANKS), lambda notes, found: notes.update(rank=_RANKS[found[1]])),
    (rf"{NUMBER} wounds?", lambda notes, found: notes.update(wounds=number_in(found))),
    (any_of(SIZES), lambda notes, found: notes.update(size=found[1])),
    (any_of(TRAITS), lambda notes, found: notes.setdefault("traits", []).append(found[1])),
    ("sun ?proof", lambda notes, _: notes.setdefault("traits", []).append("sun-proof")),
    (rf"geas (?:on )?(?:the )?{any_of(LOCATIONS)}", lambda n, found: n.update(geas=found[1])),
    (rf"\+ ?{NUMBER} (damage|tn)(?: (?:against|vs?) ({_TAG}s?(?: (?:and|or) {_TAG}s?)*))?", _bonus),
    (rf"(?:{NUMBER} )?{any_of(RUNES)} runes?", _runes),
    (rf"{_TAG}(?: tag)?", lambda n, found: n.setdefault("extra_tags", []).append(found[1])),
    ("no people", setting("peoples", frozenset())),
)


def read_figure(text: str, name: str | None = None, *, equipped: bool = True) -> Figure:
    """What is left out follows from people and rank; if `equipped`, with a shield and bronze."""
    notes = scan(text, _PHRASES, EXAMPLE)
    within(notes, "rf", "RF", 1, MOST_RF)
    within(notes, "wounds", "Wounds", 1, MOST_WOUNDS)
    within(notes, "parries", "Parries", 0, MOST_PARRIES)
    notes["bonuses"] = [
        Bonus(to=to, amount=amount, against=against)
        for (to, against), amount in notes.get("bonuses", {}).items()
    ]
    for many, most in ("runes", MOST_RUNES), ("bonuses", MOST_BONUSES):
        if len(notes.get(many, ())) > most:
            raise Refusal(f"A figure has {most} {many} at most. Leave some out.")
    shield = ["shield"] if notes.pop("shield", equipped) else []
    notes["traits"] = [*notes.get("traits", ()), *shield]
    notes["armour"] = take_suit(notes, "bronze" if equipped else "none")
    peoples = sorted(notes.pop("peoples", ()), key=lambda people: people != "Ducks")
    people, cult, *_ = *peoples, None, None
    named = {"name": name} if name else {}
    return recruit(people, notes.pop("rank", "warrior"), cult=cult, **named, **notes)


class Sheet(NamedTuple):
    """A figure in words, by subject."""

    calling: str
    profile: str
    arms: str
    armour: str
    traits: str


def write_figure(figure: Figure) -> Sheet:
    member = WAYS[figure.people].member if figure.people else ""
    wounds = f"{figure.wounds} wound{'s' * (figure.wounds > 1)}"
    size = [figure.size] if figure.size != "normal" else []
    traits = [
        *write_parries(figure.parries),
        *(trait for trait in figure.traits if trait not in KIT),
        *map(str, figure.bonuses),
        *(f"{rune} rune" for rune in figure.runes),
        *(f"{tag} tag" if tag in _PEOPLES else tag for tag in figure.extra_tags),
    ]
    return Sheet(
        calling=f"{member} {figure.rank}{f' of {figure.cult}' if figure.cult else ''}".strip(),
        profile=", ".join([f"RF {figure.rf}", wounds, *size]),
        arms=", ".join([f"{figure.weapon} weapon", *(t for t in figure.traits if t in KIT)]),
        armour=", ".join(write_suit(figure.armour, figure.geas)),
        traits=", ".join(traits),
    )
