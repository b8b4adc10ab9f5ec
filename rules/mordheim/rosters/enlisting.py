"""Turns what a roster's lines say into warriors, filling in what they leave unsaid."""

import re
from collections import Counter
from collections.abc import Iterator

from rules.core import Refusal
from rules.mordheim.rosters.facts import TRAITS, Facts
from rules.mordheim.rosters.roster import LONGEST_NAME, MOST_WARRIORS, Warrior

# What the core warbands' own words imply, where a line does not say.
_HERO_TITLES = re.compile(
    r"(?i)\b(?:champion|youngblood|mutant|witch hunter|superior|dreg|black skaven|night runner)s?$"
)
_BEASTS = re.compile(r"(?i)\b(?:war ?(?:hound|dog)s?|dire wol(?:f|ves)|giant rats?)$")
_PLURAL_THEN_COUNT = re.compile(r"(?i)(.*(?:men|ins|ies|[^aeiouns]s)):? (\d+)")


def vet(facts: Facts, earlier: list[Facts]) -> None:
    if len(facts.name) > LONGEST_NAME:
        raise Refusal(
            f"A name can have {LONGEST_NAME} characters. Put a comma between it and the rest."
        )
    if facts.size is not None and not 1 <= facts.size <= MOST_WARRIORS:
        raise Refusal(f"A group has from 1 to {MOST_WARRIORS} warriors, not {facts.size}.")
    if "leader" in facts.traits:
        if (facts.size or 1) > 1 or any("leader" in line.traits for line in earlier):
            raise Refusal("A warband has only one leader.")
        facts.role = "hero"


def enlist(lines: list[Facts]) -> list[Warrior]:
    """With no leader named, the first Hero leads."""
    warriors = _numbered([warrior for facts in lines for warrior in _warriors(facts)])
    heroes = [place for place, warrior in enumerate(warriors) if warrior.role == "hero"]
    if heroes and not any("leader" in warrior.traits for warrior in warriors):
        first = warriors[heroes[0]]
        warriors[heroes[0]] = first.model_copy(update={"traits": ("leader", *first.traits)})
    return warriors


def _warriors(facts: Facts) -> Iterator[Warrior]:
    """Heroes and hired swords are individuals, so "2 Youngbloods" is two of them."""
    name, size, said = facts.name, facts.size or 1, set(facts.traits)
    counted = _PLURAL_THEN_COUNT.fullmatch(name)
    if counted and facts.size is None and facts.role in (None, "henchmen"):
        name, size = counted[1], max(1, int(counted[2]))
    if _BEASTS.search(name) and facts.role != "hero":
        said.add("animal")
    grouped = "animal" in said or (size > 1 and not _HERO_TITLES.search(name))
    role = facts.role or ("henchmen" if grouped else "hero")
    warrior = Warrior(
        name=name,
        role=role,
        size=size if role == "henchmen" else 1,
        profile=facts.profile,
        xp=facts.xp,
        armour=facts.armour,
        traits=tuple(trait for trait in TRAITS if trait in said),
    )
    yield from [warrior] * (size // warrior.size)


def _numbered(warriors: list[Warrior]) -> list[Warrior]:
    """Namesakes get numbers, so that menus and sheets can tell them apart."""
    uses = Counter(warrior.name.casefold() for warrior in warriors)
    taken, told_apart = set(uses), []
    for warrior in warriors:
        name, number = warrior.name, 0
        while uses[warrior.name.casefold()] > 1 and name.casefold() in taken:
            number += 1
            name = f"{warrior.name[: LONGEST_NAME - 3]} {number}"
        taken.add(name.casefold())
        told_apart.append(warrior.model_copy(update={"name": name}))
    return told_apart
