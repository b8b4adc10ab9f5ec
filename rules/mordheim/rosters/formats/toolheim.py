"""Toolheim's YAML. It is read by line, since its players' edits often make it invalid."""

import re

from rules.mordheim.rosters.belongings import Sort, keep, listed_in
from rules.mordheim.rosters.facts import STAT_WORDS, Facts
from rules.mordheim.rosters.formats.values import number, set_save, set_stat, set_xp, text
from rules.mordheim.rosters.listing import Listing
from rules.mordheim.rosters.roster import Trait
from rules.mordheim.rosters.text.totals import read_title

_PAIR = re.compile(r"(\s*)(?:-\s*)?(\w+)\s*:(.*)")
_SORTS: dict[str, Sort] = {
    "weapons": "equipment",
    "armour": "equipment",
    "equipment": "equipment",
    "rules": "skills",
    "injuries": "injuries",
}
_FLAGS: dict[str, Trait] = {"large": "large", "mount": "animal", "attackanimal": "animal"}


def is_toolheim(content: str) -> bool:
    entry = re.search(r"(?m)^[ \t]*-[ \t]*(?:hero|group) ?:", content)
    return bool(entry and re.search(r"(?m)^[ \t]*(?:heros|henchmen|stats) ?:", content))


def read_toolheim(content: str, listing: Listing) -> None:
    entries: list[tuple[str, str, Facts]] = []
    facts, key, block = None, "", None
    for count, raw in enumerate(content.splitlines(), 1):
        line = re.split(r"(?:^|\s)#(?!\d)", raw[:1000].replace("\xa0", " "))[0].rstrip()
        indent = len(line) - len(line.lstrip())
        if not line or (block is not None and indent > block):
            continue
        pair, block = _PAIR.fullmatch(line), None
        key = pair[2].lower() if pair else key
        value = (pair[3] if pair else line.lstrip(" \t-")).strip().strip("\"'")
        if value[:1] in ("|", ">") or key == "notes":
            block = indent
        elif pair and key in ("hero", "group"):
            facts = Facts(role="hero" if key == "hero" else "henchmen")
            entries.append((f"line {count}", value, facts))
        if block is None:
            facts = (
                None
                if pair and not indent and line[0] != "-" and key not in ("stats", *_SORTS)
                else facts
            )
            with listing.reading(f"line {count}", line):
                if facts and (indent or key != "equipment"):
                    _read_detail(key, value, facts)
                else:
                    _read_total(key, value, listing)
    for place, value, facts in entries:
        with listing.reading(place, value):
            listing.add(facts)


def _read_total(key: str, value: str, listing: Listing) -> None:
    if key == "warband":
        read_title(text(value), listing)
    elif key == "equipment":
        listing.stash += [text(item)[:60] for item in listed_in(value) if len(listing.stash) < 40]
    elif key in ("gc", "shards") and (figure := number(value)) is not None:
        listing.totals["gold" if key == "gc" else key] = figure


def _read_detail(key: str, value: str, facts: Facts) -> None:
    if key in ("hero", "group"):
        _read_entry(value, facts)
    elif key in _SORTS:
        for item in listed_in(value.strip("[]").replace(";", ",")):
            keep(facts, text(item), _SORTS[key])
    elif key == "stats":
        for stat, figure in re.findall(r"(?i)\b(ws|bs|ld|sv|[mstwia]) ?(\d\w*)", value):
            if stat.lower() == "sv":
                set_save(facts, figure)
            else:
                set_stat(facts, STAT_WORDS[stat.lower()], figure)
    elif value.lower() in ("true", "yes"):
        facts.traits += [_FLAGS[key]] if key in _FLAGS else []
        if key in ("hiredsword", "dramatispersonae"):
            facts.role = "hired_sword"
        elif _FLAGS.get(key) == "animal":
            facts.role = "henchmen"


def _read_entry(value: str, facts: Facts) -> None:
    """Name {price} (3 Type) [7XP]"""
    xp = re.search(r"(?i)\[ ?(\d+) ?(?:xp)? ?\]", value)
    rest = text(re.sub(r"\{[^{}]*\}|\[[^\[\]]*\]", "", value))
    typed = re.fullmatch(r"(.*)\((?:(\d{1,3}) ?x? ?\b)?([^()]*)\)[^()]*", rest)
    facts.name, facts.troop = (typed[1].strip(), typed[3].strip()) if typed else (rest, "")
    facts.size = int(typed[2]) if typed and typed[2] else None
    if facts.size is None and facts.role == "henchmen":
        facts.size = 1
        facts.unsure.append("count")
    set_xp(facts, xp[1] if xp else None)
