"""Turns what a roster's lines say into warriors, filling in what they leave unsaid."""

from collections import Counter
from collections.abc import Iterator

from rules.core import Refusal
from rules.mordheim.rosters.facts import TRAITS, Facts
from rules.mordheim.rosters.roster import LONGEST_NAME, MOST_WARRIORS, Role, Warrior
from rules.mordheim.rosters.vocabulary import LEADER, Troop, troop_called, troop_named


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
    """With no leader named, a Hero with a leader's title leads, or else the first."""
    _choose_leader([facts for facts in lines if _role(facts) == "hero"])
    warriors = _numbered([warrior for facts in lines for warrior in _warriors(facts)])
    heroes = [place for place, warrior in enumerate(warriors) if warrior.role == "hero"]
    if heroes and not any("leader" in warrior.traits for warrior in warriors):
        first = warriors[heroes[0]]
        warriors[heroes[0]] = first.model_copy(update={"traits": ("leader", *first.traits)})
    return warriors


def _choose_leader(heroes: list[Facts]) -> None:
    if not any("leader" in hero.traits for hero in heroes):
        titled = [h for h in heroes if LEADER.search(f"{h.name} {h.troop}") and (h.size or 1) == 1]
        for hero in titled[:1]:
            hero.traits.append("leader")


def _troop(facts: Facts) -> Troop | None:
    return troop_called(facts.troop) or troop_named(facts.name)


def _role(facts: Facts) -> Role:
    troop, several = _troop(facts), (facts.size or 1) > 1
    if facts.role:
        return facts.role
    if "animal" in facts.traits or (several and not (troop and troop.role == "hero")):
        return "henchmen"
    return troop.role if troop else "hero"


def _warriors(facts: Facts) -> Iterator[Warrior]:
    """Heroes and hired swords are individuals, so "2 Youngbloods" is two of them."""
    name, size, role, troop = facts.name, facts.size or 1, _role(facts), _troop(facts)
    said = {*facts.traits, *(troop.traits if troop and role != "hero" else ())}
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
