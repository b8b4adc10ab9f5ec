"""A roster as text that reads back the same, for editing."""

import re
from collections.abc import Iterator, Sequence

from rules.mordheim.rosters.belongings import armour_of
from rules.mordheim.rosters.facts import holds_a_fact
from rules.mordheim.rosters.roster import STATS, Roster, Warrior
from rules.mordheim.rosters.units import unit_in, units_called
from rules.mordheim.rosters.vocabulary import mentions_gear


def write_roster(roster: Roster) -> str:
    totals = {
        "Warband type": roster.warband or None,
        "Fielded": roster.stated_size,
        "Leader's Ld": roster.stated_leadership,
        "Rating": roster.stated_rating,
        "Exploration dice": roster.extra_dice or None,
        "Gold": roster.gold,
        "Shards": roster.shards,
        "Stash": _listed(roster.stash) or None,
    }
    lines = [line for warrior in roster.warriors for line in _lines(warrior, roster.warband)]
    stated = (f"{total}: {value}" for total, value in totals.items() if value is not None)
    return "\n".join([*lines, *stated])


def _lines(warrior: Warrior, warband: str) -> Iterator[str]:
    implied = "helmet" if armour_of(warrior.equipment).helmet else ""
    yield ", ".join([_name(warrior), *(each for each in particulars(warrior) if each != implied)])
    by_name = unit_in(warband, units_called(warrior.name))
    details = {
        "Type": ""
        if by_name and by_name.name == warrior.unit
        else warrior.unit or warrior.own_unit,
        "Equipment": _listed(warrior.equipment),
        "Skills": _listed(warrior.skills),
        "Injuries": _listed(warrior.injuries),
    }
    yield from (f"  {label}: {text}" for label, text in details.items() if text)


def _listed(items: Sequence[str]) -> str:
    return "; ".join(items) + ";" if "," in "".join(items) else ", ".join(items)


def particulars(warrior: Warrior) -> list[str]:
    armour, profile = warrior.armour, warrior.profile
    said = [
        warrior.role.replace("_", " ")
        + (f" x{warrior.size}" if warrior.role == "henchmen" else ""),
        *warrior.traits,
        " ".join(f"{stat}{profile[stat]}" for stat in STATS if stat in profile),
        f"save {armour.save}+" if armour.save else "",
        "helmet" if armour.helmet else "",
        "" if warrior.xp is None else f"{warrior.xp} xp",
    ]
    return [each for each in said if each]


def _name(warrior: Warrior) -> str:
    name = warrior.name
    plain = re.fullmatch(r"(?i)(?!one |two |.* with )[^\W\d_](?:[^\W\d_]|[ '’])*", name)
    unmistakable = plain and not holds_a_fact(name) and not mentions_gear(name)
    return name if unmistakable else '"' + name.replace('"', '""') + '"'
