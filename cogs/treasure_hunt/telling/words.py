"""How heroes, creatures, items and dice are named."""

from collections import Counter
from collections.abc import Iterable

from bot.text import counted, faces, listed, plain
from rules.treasure_hunt.events import FoeTag, SkillTest
from rules.treasure_hunt.gear.item import Item
from rules.treasure_hunt.party import Hero
from rules.treasure_hunt.state import Area, Delve
from rules.treasure_hunt.tables.items import ITEMS, Kind
from rules.treasure_hunt.tables.terms import SPELLS, Power

_UNCOUNTED = ("Moss", "Slime", "Wood", "Vines", "Scrap Metal", "Booze")
_POWERS = {
    Power.CURSED: "It binds to the hand that takes it",
    Power.FLOATING: "A Shield that needs no hand",
    Power.DEFLECTION: "A Shield; Ranged strikes do nothing",
    Power.SWIFT: "Re-rolls each failed attack",
    Power.KEEN: "Deals 2 damage",
}


def hero_name(hero: Hero) -> str:
    return plain(hero.name)


def names(delve: Delve, seats: Iterable[int]) -> str:
    return listed(hero_name(delve.heroes[seat]) for seat in seats)


def foe_name(foe: FoeTag) -> str:
    return f"{foe.creature.label} {foe.number}" if foe.number else foe.creature.label


def the_foe(foe: FoeTag) -> str:
    return foe_name(foe) if foe.number else f"the {foe_name(foe)}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def a_or_an(noun: str) -> str:
    return noun if noun in _UNCOUNTED else f"{'an' if noun[0] in 'AEIOU' else 'a'} {noun}"


def crowd(foes: Iterable[FoeTag]) -> str:
    tally = Counter(foe.creature for foe in foes)
    return listed(
        f"{count} {kind.plural}" if count > 1 else f"a{'n' * (kind[0] in 'aeiou')} {kind.label}"
        for kind, count in tally.items()
    )


def plural(noun: str) -> str:
    if noun in _UNCOUNTED:
        return noun
    head, of, tail = noun.partition(" of ")
    return head + ("es" if head.endswith("ch") else "s") + of + tail


def things(nouns: Iterable[str]) -> str:
    """Such as "a Rope and 2 Moss"."""
    tally = Counter(nouns)
    return listed(f"{n} {plural(noun)}" if n > 1 else a_or_an(noun) for noun, n in tally.items())


def contents(item: Item) -> str:
    """What is in it or special about it, in a word or two."""
    notes = []
    if item.is_empty:
        notes.append("empty")
    elif item.type.holds > 1 and not item.potion:
        notes.append(str(item.uses))
    notes += ["lit"] * item.lit + ["unknown"] * (item.hidden and item.type.has_power)
    return ", ".join(notes + [f"worth {item.wealth}"] * bool(item.wealth))


def item_label(item: Item) -> str:
    return f"{item.name} ({contents(item)})" if contents(item) else item.name


def inventory(items: Iterable[Item]) -> str:
    tally = Counter((item.name, contents(item)) for item in items)
    return ", ".join(
        (f"{count} {plural(name)}" if count > 1 else name)
        + (f" ({note}{' each' * (count > 1 and note != 'empty')})" if note else "")
        for (name, note), count in tally.items()
    )


def kinds_listed(kinds: Iterable[Kind]) -> str:
    return inventory(Item(id=0, kind=kind, uses=ITEMS[kind].holds) for kind in kinds)


def purpose(item: Item) -> str:
    if item.spell:
        return SPELLS[item.spell].effect
    return _POWERS[item.power] if item.power else ITEMS[item.potion or item.kind].use


def tested(test: SkillTest) -> str:
    if not test.faces:
        return "(no roll)" if test.passed else "(Frozen)"
    return f"{faces(*test.faces, joiner=' then ')} ({test.need}+)"


def rolled(dice: tuple[int, ...]) -> str:
    """2d6, and any die after it."""
    return ",".join([faces(*dice[:2], joiner="+"), *map(str, dice[2:])])


def area_name(area: Area) -> str:
    return f"area {area.number}, {area.place.label}"


def ways_on(exits: int) -> str:
    return f"{counted(exits, 'way')} on" if exits else "No way on"
