"""BattleScribe's full printout, which follows each warrior with tables of its weapons and rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.mordheim.rosters.text.layout import Line

_PROFILE = re.compile(r"(?:[\s|]+(?:\d+\"?|-)){9}(?!\S)")


def without_tables(lines: Sequence[Line]) -> Iterator[Line]:
    """Of the tables only the profiles stay. Any other text is left as it is."""
    printed = any(line.bare.startswith(("Selections:", "Categories:")) for line in lines)
    in_table = profile_due = False
    for line in lines:
        if printed and line.bare in ("Force Rules", "Selection Rules"):
            return
        if printed and re.search(r"\sRef$", line.bare):
            in_table, profile_due = True, "WS" in line.bare
        elif not in_table or line.detail or line.bare.endswith("]"):
            in_table = False
            yield line
        elif profile_due and (profile := _PROFILE.search(line.bare)):
            profile_due = False  # A second row holds the maximums of its race.
            yield replace(line, text=f"Profile:{profile[0]}")
