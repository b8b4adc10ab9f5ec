"""A diary tells of battles, and may give the roster again after each."""

import re
from collections.abc import Sequence

from rules.mordheim.rosters.enlisting import units_of
from rules.mordheim.rosters.listing import Listing
from rules.mordheim.rosters.text.habits import Habits, is_dear
from rules.mordheim.rosters.text.layout import Line
from rules.mordheim.rosters.text.totals import is_a_total

_FEWEST_LINES = 3


def one_roster(habits: Habits, lines: Sequence[Line], listing: Listing) -> Sequence[Line]:
    """Of several, the one whose leader has most experience, or else the last."""
    leaders = _leader_each_time(habits)
    if len(leaders) < 2:
        return _before_the_story(habits, lines, listing)
    starts = [_start(leader, leaders, habits, lines) for leader in leaders]
    latest = max(range(len(leaders)), key=lambda n: (leaders[n].facts.xp or 0, n))
    listing.faults.append(
        f"This has {len(leaders)} rosters, and I read only the one led from line "
        f"{leaders[latest].number}. If you meant another, send it alone."
    )
    start, end = starts[latest], [*starts, lines[-1].number + 1][latest + 1]
    chosen = [line for line in lines if start <= line.number < end]
    story = (ln for ln in chosen if ln.number > leaders[latest].number and _is_chapter(ln, habits))
    totals = [line.number for line in chosen if is_a_total(line.bare) and not line.detail]
    end = next((line.number for line in story if totals and line.number > totals[0]), end)
    return [line for line in chosen if line.number < end]


def _is_chapter(line: Line, habits: Habits) -> bool:
    return line.shape.stress > 1 and line.number not in habits.roles and not line.sure


def _leader_each_time(habits: Habits) -> list[Line]:
    """The lines that give one leader in one way, each with a warband beneath it."""
    listed = [line for line in habits.known if not line.thin]
    leading = (ln for ln in listed if "leader" in ln.facts.traits or _of_a_leading_type(ln))
    first, places = next(leading, None), list[int]()
    for place, line in enumerate(listed):
        same = first and (line.facts.name, line.shape) == (first.facts.name, first.shape)
        if same and (not places or place - places[-1] >= _FEWEST_LINES):
            places.append(place)
    return [listed[place] for place in places if len(listed) - place >= _FEWEST_LINES]


def _of_a_leading_type(line: Line) -> bool:
    return any(unit.leads for unit in units_of(line.facts))


def _start(leader: Line, leaders: list[Line], habits: Habits, lines: Sequence[Line]) -> int:
    """At the heading above it, or after the totals of the roster before."""
    earlier = max((ln.number for ln in leaders if ln.number < leader.number), default=0)
    for line in reversed([ln for ln in lines if earlier < ln.number < leader.number]):
        if _is_chapter(line, habits):
            return line.number
        if earlier and is_a_total(line.bare):
            return line.number + 1
    return leader.number if earlier else 0


def _before_the_story(habits: Habits, lines: Sequence[Line], listing: Listing) -> Sequence[Line]:
    """It goes on, under a new heading, after the price of the whole warband."""
    priced = False
    for place, line in enumerate(lines):
        if priced and line.shape.stress > 1 and line.number not in habits.roles:
            later = [each for each in habits.known if each.number > line.number and not each.thin]
            if later and habits.known[0].number < line.number:
                listing.faults.append(
                    f"I read only the roster above line {line.number}, though more warriors are "
                    f"named from line {later[0].number}. Send the latest roster alone."
                )
                return lines[:place]
        priced = line.number not in habits.roles and (
            priced or (bool(re.match(r"(?i)=>|total", line.bare)) and is_dear(line))
        )
    return lines
