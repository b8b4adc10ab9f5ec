"""How one text sets out its warriors, which tells what its unclear lines are."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rules.core.typed import name_key
from rules.mordheim.rosters.columns import Columns
from rules.mordheim.rosters.enlisting import units_of
from rules.mordheim.rosters.facts import ROLES, Facts
from rules.mordheim.rosters.roster import Role
from rules.mordheim.rosters.text.heading import is_a_total
from rules.mordheim.rosters.text.layout import Line
from rules.mordheim.rosters.text.numbers import is_plural
from rules.mordheim.rosters.units import units_called, warband_named
from rules.mordheim.rosters.vocabulary import LEADER, SKILL, is_gear, mentions_gear

_A_TITLE = re.compile(r"(?i)\b(?:warband|roster|army|list|mordheim)\b|:$")


class Habits:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.headers = {ln.number: c for ln in lines if (c := Columns.found_in(ln.text))}
        self._first_header = min(self.headers, default=0)
        self._next = {line.number: after for line, after in pairwise(lines)}
        self._first_role = next((ln.number for ln in lines if self.role_heading(ln)), 0)
        sure = [line for line in lines if self._counts(line)]
        self._sure = len(sure)
        self._last = max((line.number for line in sure if not line.thin), default=0)
        self._first = sure[0] if sure else None
        self._leader = next((ln for ln in sure if any(u.leads for u in units_of(ln.facts))), None)
        rich = [line for line in sure if not line.thin]
        self._shapes = {line.shape for line in (rich if len(rich) > 2 else sure)}
        self._spaced = sum(line.apart for line in sure) > max(1, len(sure) * 2 // 3)
        self._records = sum(bool(re.match(r"(?i)name *:", line.bare)) for line in lines) > 1
        pairs = [(a, b) for a, b in pairwise(lines) if _could_name(a, b) and not self._idle(a)]
        self._naming = Counter(a.shape for a, b in pairs if b.unnamed and b.facts.size is None)
        self._naming_boldly = Counter(a.shape for a, b in pairs if a.shape.stress > b.shape.stress)

        for shape, count in self._naming_boldly.items():
            if count > 2:
                self._shapes.add(shape)
                self._sure += count

    def _idle(self, line: Line) -> bool:
        return bool(self.role_heading(line)) or line.number in self.headers

    def _counts(self, line: Line) -> bool:
        if not line.sure or self._idle(line) or line.detail or is_a_total(line.bare):
            return False
        return not SKILL.fullmatch(line.facts.name) and not _is_a_warband(line)

    def role_heading(self, line: Line) -> Role | None:
        words = re.sub(r"(?i)[(\[][^()\[\]]*[)\]]|\d+ ?(?:gc|pts|xp)?|[\W_]", " ", line.bare[:80])
        words = re.sub(
            r"^(?:the|my) | (?:of the warband|[a-e])$", "", " ".join(words.casefold().split())
        )
        if line.bare[:1].isdigit():
            return None
        named = (
            r
            for r, said in ROLES.items()
            if re.fullmatch(rf"(?:{said})(?: (?:and )?(?:{said}))?", words)
        )
        role = next(named, None)
        return role if role and not (line.facts.troop or units_called(line.facts.name)) else None

    def more_to_come(self, line: Line) -> bool:
        return line.number < self._last

    def is_record(self, line: Line) -> bool:
        """Each warrior starts at a line such as Name: Hans."""
        return self._records and bool(re.match(r"(?i)name *:", line.bare))

    def is_preamble(self, line: Line, given_name: str) -> bool:
        """Before the first warrior come a title, and perhaps a story."""
        facts, after = line.facts, self._next.get(line.number)
        if self.is_record(line) or (after is None and not line.talk):
            return _is_a_warband(line) and not line.sure
        if line.talk or _is_a_warband(line) or name_key(line.bare) == name_key(given_name):
            return True
        if self.names_the_next(line) and not (line.shape.stress > 1 and after and after.apart):
            return False
        plain = replace(facts, priced=False) == Facts(name=facts.name)
        if line.sure:
            leads = self._leader is line or line.unnamed or facts.troop or facts.size
            before_leader = self._leader is not None and line.number < self._leader.number
            unlike = (
                line.shape.stress > 1 or line.number < self._first_role or is_plural(facts.name)
            )
            titled = bool(_A_TITLE.search(facts.name)) and not facts.size
            return titled or (not leads and plain and before_leader and unlike) or self._odd(line)
        led = self._sure > 2 and self._first is self._leader
        if (led or _A_TITLE.search(facts.name)) and not _is_described(line):
            return True
        if line.number < max(self._first_role, self._first_header) and not facts.profile:
            return (
                line.number < self._first_header or plain or not facts.equipment or ":" in line.bare
            )
        if _A_TITLE.search(line.bare) or self._odd(line):
            return True
        return (
            plain or (line.apart and line.number < 3 and not facts.xp and _is_dear(line))
        ) and self._tops(line, after)

    def _tops(self, line: Line, after: Line | None) -> bool:
        """It is unlike the lines below it."""
        if after is None or LEADER.search(line.bare) or after.gear or not after.facts.name:
            return False
        if self._leader and self._leader.number - line.number < 4:
            return True
        second = self._next.get(after.number)
        fuller = not after.thin and not after.bare[0].isdigit() and not (second and second.thin)
        set_apart = after.apart and second is not None and not second.apart
        return set_apart or fuller or after.shape != line.shape

    def _odd(self, line: Line) -> bool:
        """A bare name, or a remark, that is not set out as the known warriors are."""
        facts = line.facts
        said = facts.size or facts.xp is not None or facts.profile or facts.priced or facts.role
        armed = line.sure and not line.thin
        return self._sure > 2 and line.shape not in self._shapes and not said and not armed

    def names_the_next(self, line: Line) -> bool:
        after = self._next.get(line.number)
        if after is None or not _could_name(line, after) or self._idle(after):
            return False
        bolder = line.shape.stress > after.shape.stress
        usual = bolder and self._naming_boldly[line.shape] > 1
        if line.sure:
            return usual and not after.facts.troop and (after.unnamed or not after.apart)
        if after.unnamed:
            return usual or self._naming[line.shape] > 1 or (bolder and line.shape in self._shapes)
        return usual and not after.apart and not after.facts.troop

    def is_under(self, line: Line, first: Line, *, gear: bool) -> bool:
        """A line that names no known type belongs to the warrior that starts at `first`."""
        if line.shape.depth > first.shape.depth:
            return True
        if (
            line.facts.xp is not None
            or line.facts.profile
            or line.shape.stress > first.shape.stress
        ):
            return False
        if line.shape.stress < first.shape.stress:
            return gear or not (line.apart or any(map(is_gear, line.facts.equipment)))
        return (gear and not line.facts.equipment) or (self._spaced and not line.apart)

    def is_warrior(self, line: Line, *, listed: bool, late: bool) -> bool:
        """`listed` is under a role's heading, and `late` is after the warband's totals."""
        facts = line.facts
        if line.sure:
            return listed or not self._odd(line)
        if (
            late
            or line.gear
            or line.detail
            or _is_dear(line)
            or not re.search(r"[^\W\d]", facts.name)
        ):
            return False
        after = self._next.get(line.number)
        if after and after.sure and line.shape.stress > after.shape.stress and not after.apart:
            return not facts.size or facts.size != after.facts.size
        if facts.size or facts.xp is not None or facts.profile or facts.priced:
            return True
        if after and (after.gear or after.facts.profile or after.detail) and not after.sure:
            return line.shape.stress != 0 or line.thin
        remark = ":" in line.bare and not any(map(mentions_gear, facts.equipment))
        return not self._odd(line) and (listed or not remark)

    def is_idle_row(self, line: Line, facts: Facts) -> bool:
        """A row of some other table, with nothing of a warrior in it."""
        said = facts.profile or facts.xp is not None or facts.role or facts.traits
        return not (said or units_of(facts)) and (line.gear or line.talk)


def _is_described(line: Line) -> bool:
    facts = line.facts
    armed = any(map(is_gear, facts.equipment))
    return bool(armed or facts.size or facts.xp is not None or len(facts.profile) > 1)


def _is_dear(line: Line) -> bool:
    """It has a whole warband's price."""
    return bool(re.search(r"(?<!\d)[3-9]\d\d(?!\d)", line.bare))


def _is_a_warband(line: Line) -> bool:
    facts = line.facts
    if facts.size or facts.xp is not None or not warband_named(facts.name, whole=True):
        return False
    return not line.unnamed or (is_plural(facts.name) and (line.number < 4 or _is_dear(line)))


def _could_name(line: Line, after: Line) -> bool:
    facts = line.facts
    bare_name = replace(facts, xp=None) == Facts(name=facts.name) and not line.unnamed
    if _A_TITLE.search(facts.name) or not re.search(r"[^\W\d]", after.facts.name):
        return False
    if not (bare_name and facts.name) or line.gear or line.bare[0].isdigit() or _is_a_warband(line):
        return False
    return bool(after.facts.name) and not (
        after.gear or after.detail or after.talk or (after.thin and not after.sure)
    )
