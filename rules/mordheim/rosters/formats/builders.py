"""JSON from Mordhelp, the Warband Configurator and their like, by what its keys are called."""

import re
from collections.abc import Iterator
from typing import Any

from rules.mordheim.rosters.belongings import Sort, keep, listed_in
from rules.mordheim.rosters.facts import ROLES, STAT_WORDS, Facts
from rules.mordheim.rosters.formats.values import nodes, number, set_save, set_stat, set_xp, text
from rules.mordheim.rosters.listing import Listing
from rules.mordheim.rosters.roster import Role
from rules.mordheim.rosters.units import warband_named

Node = dict[str, Any]

_STATS = {word.replace(" ", ""): stat for word, stat in STAT_WORDS.items()}
_LISTS = ("warriors", "units", "models", "members", "fighters", "henchmengroups", "henchmangroups")
_NUMBERED_ROLES: tuple[Role, ...] = ("henchmen", "hero", "hired_sword")
_BELONGINGS: dict[Sort, tuple[str, ...]] = {
    "equipment": ("weapons", "equipment", "wargear", "armour", "armor", "items", "gear"),
    "skills": ("rules", "specialrules", "skills", "spells"),
    "injuries": ("injuries",),
}
_TOTALS = {
    "gold": ("gold", "cash", "gc", "goldcrowns", "treasury"),
    "shards": ("wyrdstone", "shards", "treasure", "wyrdstoneshards"),
    "models": ("bodycount",),
}
_SKILL_LISTS = {"combat", "shooting", "academic", "strength", "speed"}


def read_builder(tree: Any, listing: Listing) -> None:
    warband = _keyed({"units": tree} if isinstance(tree, list) else tree)
    for wrapper in ("warband", "roster", "data"):
        warband |= _keyed(warband.get(wrapper))
    listing.title = text(_first(warband, "name", "warbandname"))
    listing.warband = warband_named(text(_first(warband, "faction", "type", "warbandtype")))
    treasury = warband | _keyed(warband.get("treasury"))
    for total, keys in _TOTALS.items():
        if (figure := number(_first(treasury, *keys))) is not None:
            listing.totals[total] = figure
    listing.stash = list(_names(_first(treasury, "stash", "equipment")))[:40]
    for key, entries in warband.items():
        under = _role_called(key)
        for entry in nodes(entries) if under or key in _LISTS else ():
            facts = Facts(listed_under="henchmen" if key.startswith("hench") else under)
            with listing.reading("the entry", text(_first(_keyed(entry), "name", "type"))):
                try:
                    _read_warrior(_keyed(entry), facts)
                finally:
                    listing.add(facts)
    of_mordhelp = any("profile" in unit for unit in nodes(warband.get("units")))
    if listing.lines and not (of_mordhelp or "cash" in warband):
        listing.faults.append("I do not know the program that wrote this, so check each line.")


def _keyed(node: Any) -> Node:
    return (
        {re.sub(r"[\W_]", "", k[:40].lower()): v for k, v in node.items()}
        if isinstance(node, dict)
        else {}
    )


def _first(node: Node, *keys: str) -> Any:
    return next((node[key] for key in keys if node.get(key) not in (None, "")), None)


def _role_called(word: str) -> Role | None:
    return next(
        (
            role
            for role, words in ROLES.items()
            if re.fullmatch(words, word.lower().replace("_", ""))
        ),
        None,
    )


def _names(items: Any) -> Iterator[str]:
    for item in items[:100] if isinstance(items, list) else ():
        said = _keyed(item)
        name = text(
            _first(said, "name", "equipmentname", "rulename", "spellname", "weapon", "rule")
        )
        yield from (
            [name or text(item)]
            * bool(name or text(item))
            * min(number(said.get("quantity")) or 1, 9)
        )


def _read_warrior(entry: Node, facts: Facts) -> None:
    profile = _keyed(_first(entry, "profile", "stats", "characteristics", "statline"))
    facts.troop = text(
        _first(entry, "warriortype", "type", "unittype", "typename") or profile.get("name")
    )
    facts.name = text(_first(entry, "name", "customname"))
    size = number(_first(entry, "headcount", "count", "quantity", "number", "size", "qty"))
    facts.size = 1 if size is None else size
    _read_role(entry, profile, facts)
    for sort, keys in _BELONGINGS.items():
        for key in keys:
            value = entry.get(key) or profile.get(key)
            items = list(_names(value))
            if isinstance(value, str) and "," in value:
                items = [text(item) for item in listed_in(value[:2000])]
            # One version calls the lists that a Hero may choose from "skills".
            for item in () if _SKILL_LISTS & {i.lower() for i in items} else items:
                keep(facts, item, sort)
    facts.traits += [trait for trait in ("large", "animal") if entry.get(trait)]
    facts.traits += ["leader"] * (_first(entry, "leader", "isleader") is True)
    set_save(facts, entry.get("armour"))
    set_xp(facts, _first(entry, "xp", "experience", "exp"))
    for key, value in (entry | profile).items():
        if key in _STATS:
            set_stat(facts, _STATS[key], value)


def _read_role(entry: Node, profile: Node, facts: Facts) -> None:
    hero = _first(entry, "hero", "ishero")
    if role := _role_called(facts.troop):
        facts.listed_under, facts.troop = role, ""
    if isinstance(hero, bool):
        facts.listed_under = "hero" if hero else "henchmen"
    elif (code := number(hero)) is not None and code < len(_NUMBERED_ROLES):
        facts.role = _NUMBERED_ROLES[code]
    elif kind := text(_first(entry | profile, "kind", "role", "category")):
        facts.listed_under = _role_called(kind) or facts.listed_under
    elif "stats" in entry and "cost" in entry and not facts.listed_under:
        facts.listed_under = "hero" if entry.get("skilllists") else "henchmen"
