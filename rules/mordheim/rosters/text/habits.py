"""How one text sets out its warriors, which tells what its unclear lines are."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rules.mordheim.rosters.columns import Columns
from rules.mordheim.rosters.enlisting import units_of
from rules.mordheim.rosters.facts import ROLES, Facts
from rules.mordheim.rosters.roster import Role
from rules.mordheim.rosters.text.layout import Line
from rules.mordheim.rosters.text.numbers import is_plural
from rules.mordheim.rosters.text.totals import is_a_total
from rules.mordheim.rosters.units import units_called, warband_named
from rules.mordheim.rosters.vocabulary import SKILL, is_gear, mentions_gear

A_TITLE = re.compile(r"(?i)\b(?:warband|roster|army|list|mordheim)\b|:$")
_NAME = re.compile(r"(?i)name *:")
_LETTER = re.compile(r"[^\W\d]")


class Habits:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.headers = {
            ln.number: titles
            for ln in lines
            if not ln.detail and (titles := Columns.found_in(ln.text))
        }
        self.roles = {ln.number: role for ln in lines if (role := _role_heading(ln))}
        self.after = {line.number: after for line, after in pairwise(lines)}
        self.known = [line for line in lines if self._is_known(line)]
        """The lines that are warriors beyond doubt."""
        leaders = (ln for ln in self.known if any(unit.leads for unit in units_of(ln.facts)))
        self.leader = next(leaders, None)
        self.first_heading = max(min(self.roles, default=0), min(self.headers, default=0))
        rich = [line for line in self.known if not line.thin]
        self._last = max((line.number for line in rich), default=0)
        self._spaced = sum(line.apart for line in self.known) > max(1, len(self.known) * 2 // 3)
        self._records = sum(bool(_NAME.match(line.bare)) for line in lines) > 1
        pairs = [(a, b) for a, b in pairwise(lines) if self._could_name(a, b)]
        self._naming = Counter(a.shape for a, b in pairs if b.unnamed and b.facts.size is None)
        self._naming_boldly = Counter(
            a.shape for a, b in pairs if a.shape.stress > b.shape.stress and not b.facts.troop
        )
        self._shapes = Counter(line.shape for line in (rich if len(rich) > 2 else self.known))
        self._shapes.update({shape: n for shape, n in self._naming_boldly.items() if n > 2})

    def _heads(self, line: Line) -> bool:
        return line.number in self.roles or line.number in self.headers

    def _is_known(self, line: Line) -> bool:
        if not line.sure or self._heads(line) or line.detail or is_a_total(line.bare):
            return False
        return not SKILL.fullmatch(line.facts.name) and not is_a_warband(line)

    def _could_name(self, line: Line, after: Line) -> bool:
        name = line.facts.name
        if not name or replace(line.facts, xp=None) != Facts(name=name) or line.unnamed:
            return False
        if line.gear or line.bare[0].isdigit() or A_TITLE.search(name) or is_a_warband(line):
            return False
        if self._heads(line) or self._heads(after) or after.gear or after.detail:
            return False
        unstressed = line.shape.stress > after.shape.stress and not after.apart
        return bool(_LETTER.search(after.facts.name)) and (
            after.sure or not after.thin or unstressed
        )

    def more_to_come(self, line: Line) -> bool:
        return line.number < self._last

    def is_record(self, line: Line) -> bool:
        """Each warrior starts at a line such as Name: Hans."""
        return self._records and bool(_NAME.match(line.bare))

    def has_details(self, line: Line) -> bool:
        facts, after = line.facts, self.after.get(line.number)
        said = facts.priced or facts.profile or facts.troop or facts.size or facts.xp is not None
        below = after and (after.gear or after.detail or after.facts.profile)
        return bool(said or below or any(map(is_gear, facts.equipment)))

    def is_odd(self, line: Line) -> bool:
        """A bare name, or a remark, that is not set out as the known warriors are."""
        facts = line.facts
        said = facts.size or facts.xp is not None or facts.profile or facts.priced or facts.role
        armed = line.sure and not line.thin
        return self._shapes.total() > 2 and line.shape not in self._shapes and not (said or armed)

    def names_the_next(self, line: Line) -> bool:
        after = self.after.get(line.number)
        if after is None or not self._could_name(line, after):
            return False
        bolder = line.shape.stress > after.shape.stress
        usual = bolder and self._naming_boldly[line.shape] > 1
        if line.sure:
            return usual and not after.facts.troop and (after.unnamed or not after.apart)
        if after.unnamed:
            return usual or self._naming[line.shape] > 1 or (bolder and line.shape in self._shapes)
        return usual and not after.apart and not after.facts.troop

    def is_under(self, line: Line, first: Line) -> bool:
        """A line that names no known type belongs to the warrior that starts at `first`."""
        facts, stress = line.facts, line.shape.stress - first.shape.stress
        gear, armed = mentions_gear(facts.name), any(map(is_gear, facts.equipment))
        if facts.size and facts.size > 1 and armed and not gear:
            return False
        if line.shape.depth > first.shape.depth:
            return True
        if facts.xp is not None or facts.profile or stress > 0:
            return False
        if stress < 0:
            return gear or not (line.apart or armed)
        return (gear and not facts.equipment) or (
            self._spaced and not line.apart and not facts.size
        )

    def is_warrior(self, line: Line, *, listed: bool, late: bool) -> bool:
        """`listed` is under a role's heading, and `late` is after the warband's totals."""
        facts, after = line.facts, self.after.get(line.number)
        if line.sure:
            return listed or not self.is_odd(line)
        if late or line.gear or line.detail or is_dear(line) or not _LETTER.search(facts.name):
            return False
        if self.known and line.shape.stress > max(1, self.known[0].shape.stress):
            return self.has_details(line)
        if after and after.sure and line.shape.stress > after.shape.stress and not after.apart:
            return not facts.size or facts.size != after.facts.size
        if facts.size or facts.xp is not None or facts.profile or facts.priced:
            return True
        if after and (after.gear or after.facts.profile or after.detail) and not after.sure:
            return line.shape.stress != 0 or line.thin
        remark = ":" in line.bare and not any(map(mentions_gear, facts.equipment))
        return not self.is_odd(line) and (listed or not remark)


def _role_heading(line: Line) -> Role | None:
    if line.bare[:1].isdigit() or len(line.bare) > 80:
        return None
    words = re.sub(r"(?i)[(\[][^()\[\]]*[)\]]|\d+ ?(?:gc|pts|xp)?|[\W_]", " ", line.bare)
    words = re.sub(r"^(?:the|my) | [a-e]$", "", " ".join(words.casefold().split()))
    for role, said in ROLES.items():
        if re.fullmatch(rf"(?:{said})(?: (?:and )?(?:{said}))?", words):
            return None if line.facts.troop or units_called(line.facts.name) else role
    return None


def is_dear(line: Line) -> bool:
    """It has a whole warband's price."""
    return bool(re.search(r"(?<!\d)[3-9]\d\d(?!\d)", line.bare))


def is_a_warband(line: Line) -> bool:
    """Witch Hunters may be a title, or some Heroes."""
    facts = line.facts
    if facts.size or facts.xp is not None or not warband_named(facts.name, whole=True):
        return False
    return not line.unnamed or (is_plural(facts.name) and (line.number < 4 or is_dear(line)))
