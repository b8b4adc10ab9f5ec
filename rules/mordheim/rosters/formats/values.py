"""Values out of a file that anyone may have edited, so that any may be of the wrong type."""

import re
from typing import Any

from rules.mordheim.rosters.facts import Facts
from rules.mordheim.rosters.pasted import clean
from rules.mordheim.rosters.roster import Stat


def text(value: Any) -> str:
    return " ".join(clean(str(value)[:200]).split()) if isinstance(value, str | int) else ""


def number(value: Any) -> int | None:
    """The first of 1/2 or 3(4). A roll such as 2D6 is none."""
    found = (
        re.match(r"\s*(\d{1,6})(?!\d|[dD]\d)", str(value))
        if not isinstance(value, dict | list)
        else None
    )
    return int(found[1]) if found else None


def nodes(value: Any) -> list[dict[str, Any]]:
    return [node for node in value if isinstance(node, dict)] if isinstance(value, list) else []


def set_stat(facts: Facts, stat: Stat, value: Any) -> None:
    if (figure := number(value)) is not None and (figure or stat in ("M", "WS", "BS", "A")):
        facts.set_stat(stat, figure)


def set_save(facts: Facts, value: Any) -> None:
    if (save := number(value)) and save <= 6:
        facts.save = max(2, save)


def set_xp(facts: Facts, value: Any) -> None:
    if (xp := number(value)) is not None:
        facts.take(f"xp {xp}")
