"""A roster as text that reads back the same, for editing."""

import re

from rules.mordheim.rosters.facts import holds_a_fact
from rules.mordheim.rosters.roster import STATS, Roster, Warrior


def write_roster(roster: Roster) -> str:
    totals = {
        "Fielded": roster.stated_size,
        "Leader's Ld": roster.stated_leadership,
        "Rating": roster.stated_rating,
        "Exploration dice": roster.extra_dice,
    }
    lines = [f"{_name(w)}, {', '.join(particulars(w))}" for w in roster.warriors]
    return "\n".join([*lines, *(f"{total}: {value}" for total, value in totals.items() if value)])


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
    unmistakable = re.fullmatch(r"[^\W\d_][\w '’]*", name) and not holds_a_fact(name)
    return name if unmistakable else '"' + name.replace('"', '""') + '"'
