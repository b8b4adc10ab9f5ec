"""Tells a text's warriors from its headings, totals, equipment and talk."""

import re
from collections.abc import Sequence

from rules.core import Refusal
from rules.core.typed import name_key
from rules.mordheim.rosters.columns import Columns
from rules.mordheim.rosters.enlisting import units_of
from rules.mordheim.rosters.facts import STAT_WORDS, Facts
from rules.mordheim.rosters.listing import Listing, grouped
from rules.mordheim.rosters.roster import Role
from rules.mordheim.rosters.text import heading
from rules.mordheim.rosters.text.details import read_detail
from rules.mordheim.rosters.text.habits import Habits
from rules.mordheim.rosters.text.layout import LONGEST_LINE, Line, split_up
from rules.mordheim.rosters.units import units_called, units_within
from rules.mordheim.rosters.vocabulary import INJURY, SKILL, is_talk, mentions_gear

_NO_ROLE = re.compile(r"(?i)others?|misc\w*|animals|ro[a]?ster|warband|configuration|members")
_ASIDE = re.compile(
    r"(?i)(?:the )?(?:dead|fallen|graveyard|deceased|casualties|retired|notes|wish ?list|to buy"
    r"|(?:\w+ )?(?:history|log|reports?)|background|warband rating|tactics|strategy):?"
)


class Reader:
    def __init__(self, lines: Sequence[Line], listing: Listing, given_name: str = "") -> None:
        self.listing, self.given_name = listing, given_name
        self.habits = Habits(lines)
        self.section: Role | None = None
        self.columns: Columns | None = None
        self.group: Facts | None = None
        """A heading such as Group 2 (3 xp), which its members share."""
        self.groups: list[list[Facts]] = []
        self.current: tuple[Line, Facts] | None = None
        self.name: Line | None = None
        """A name on a line of its own, for the warrior on the next."""
        self.aside: Line | None = None
        """The heading of a passage that lists no living warrior."""
        self.totalled = self.in_stash = False
        self.found: list[tuple[Line, Facts]] = []
        self.known: dict[str, tuple[Line, Facts]] = {}
        for line in lines:
            with listing.reading(f"line {line.number}", line.text):
                self._read(line)
        merged = {id(facts) for members in self.groups for facts in members}
        merged -= {id(facts) for members in self.groups for facts in grouped(members)}
        for line, facts in self.found:
            if id(facts) not in merged:
                with listing.reading(f"line {line.number}", line.text):
                    listing.add(facts)

    def _read(self, line: Line) -> None:
        if len(line.text) > LONGEST_LINE and (self.listing.strict or not is_talk(line.bare)):
            raise Refusal("It is too long. Give one warrior or group a line.")
        if line.explicit and not (self.columns and self.columns.fit(line.text)):
            self._enlist(line, line.facts)
        elif self._is_heading(line) or self._is_about_the_warband(line):
            return
        elif self.in_stash and not line.sure and not line.talk:
            heading.read_totals(f"Stash: {line.bare}", self.listing)
        elif self.aside:
            self._set_aside(line)
        elif self.columns and self.columns.fit(line.text) and not line.detail:
            self._read_row(line, self.columns)
        elif not self.found and not self.name and self._is_preamble(line):
            return
        elif line.talk:
            self._pass_over(line)
        else:
            for part in split_up(line):
                self._read_freehand(part)

    def _is_heading(self, line: Line) -> bool:
        aside = self.aside
        if re.fullmatch(r"(?i)(?:stash|treasury|stored equipment):?", line.bare):
            self.in_stash, self.aside, self.current = True, None, None
            return True
        self.in_stash &= not (line.sure or (line.apart and not line.shape.depth))
        if aside and line.apart and line.shape.stress >= aside.shape.stress and line.sure:
            self.aside = aside if aside.shape.stress > 1 and line.shape < aside.shape else None
        if columns := self.habits.headers.get(line.number):
            self.columns = columns
            return True
        words = re.findall(r"\w+", line.bare.casefold())
        if sum(word in STAT_WORDS for word in words) > 4 and not re.search(r"\d", line.bare):
            return True
        if self.found and _ASIDE.fullmatch(line.bare) and not line.shape.depth:
            self.aside = line if line.shape.stress or not line.bare.startswith("Notes") else None
            return True
        role = self.habits.role_heading(line)
        if not role and not _NO_ROLE.fullmatch(line.bare.strip(":+ ")):
            return False
        numbered = re.match(r"(?i)(?:henchm[ae]n )?group\b", line.bare)
        self.group = Facts(xp=line.facts.xp) if numbered else None
        self.groups.append([])
        self.in_stash = False
        self.section, self.aside, self.current, self.totalled = role, None, None, False
        return True

    def _is_about_the_warband(self, line: Line) -> bool:
        bare = line.bare
        if not self.habits.is_record(line) and (not self.found or "ype" in bare[:13].lower()):
            if heading.read_label(bare, self.listing):
                return True
        of_warrior = self.current and (line.shape.depth > self.current[0].shape.depth)
        if re.match(r"(?i)(?:cost|total|rating|models?|\d+ models?)\b", bare) and self.current:
            if of_warrior or (self.habits.more_to_come(line) and not self.columns):
                return False
        if self.columns and self.columns.fit(line.text) and re.match(r"(?i)total|gesamt|sum", bare):
            self._total_row(line, self.columns)
        elif not heading.is_a_total(bare):
            return False
        elif self.aside or not heading.read_totals(bare, self.listing):
            self._note(line)
        self.totalled = bool(self.found) and not self.habits.more_to_come(line)
        return True

    def _note(self, line: Line) -> None:
        if self.aside and (rating := re.fullmatch(r"=> ?(\d{1,4})", line.bare)):
            self.listing.totals["stated_rating"] = max(1, int(rating[1]))
        elif self.aside:
            heading.read_totals(line.bare, self.listing)
        elif not re.match(r"(?i)=>|total|sep=", line.bare):
            self.listing.pass_over(line.bare)

    def _total_row(self, line: Line, columns: Columns) -> None:
        count = dict(zip(columns.titles, columns.cells(line.text), strict=False)).get("size", "")
        if count.isdecimal() and not (self.listing.strict or self.habits.more_to_come(line)):
            self.listing.totals["models"] = int(count[:6])

    def _set_aside(self, line: Line) -> None:
        assert self.aside
        living = not re.search(r"(?i)dead|fallen|grave|deceased|retired|rating", self.aside.bare)
        if living and line.sure and not line.thin and name_key(line.facts.name) not in self.known:
            self.listing.leave_out(f"line {line.number}", line.bare)
        else:
            self.listing.pass_over(line.bare)

    def _is_preamble(self, line: Line) -> bool:
        if self.section or not self.habits.is_preamble(line, self.given_name):
            return False
        heading.read_totals(line.bare, self.listing)
        if line.talk or re.search(r"[^\W\d](?::\s|[,;\t]\S)", line.bare) or line.shape.depth % 2:
            self.listing.warband = self.listing.warband or heading.warband_named(line.bare[:80])
            self.listing.pass_over(line.bare)
        else:
            heading.read_title(line.bare, self.listing)
        return True

    def _read_row(self, line: Line, columns: Columns) -> None:
        facts = Facts()
        try:
            self.listing.passed_over += columns.read(line.text, facts)
        finally:
            self._place_row(line, facts)
        if not facts.name and not self.current and (facts.size or facts.xp):
            raise Refusal("Its name cell is empty.")

    def _place_row(self, line: Line, facts: Facts) -> None:
        self.section = facts.listed_under or self.section
        if facts.size == 0 or (self.totalled and not units_of(facts)):
            return
        if self._completes_current(facts) and self.current:
            self.current[1].profile = facts.profile
        elif self.current and not units_of(facts) and self._is_gear_row(line, facts):
            read_detail(facts.name or ", ".join(facts.equipment), self.current[1])
        elif facts.name and not self.habits.is_idle_row(line, facts):
            self._enlist(line, facts)
        elif facts.name or facts.size:
            self._pass_over(line)

    def _is_gear_row(self, line: Line, facts: Facts) -> bool:
        return not facts.profile and (line.gear or not facts.name or bool(line.shape.depth % 2))

    def _completes_current(self, facts: Facts) -> bool:
        """It is the profile of the warrior above, perhaps headed by its type."""
        if not (self.current and facts.profile) or self.current[1].profile:
            return False
        above = self.current[1]
        same = {*units_of(facts)} & {*units_of(above)} or facts.name in ("", "Profile", above.name)
        return bool(same) and facts.size is None

    def _read_freehand(self, line: Line) -> None:
        facts, current = line.facts, self.current
        if self.habits.is_record(line):
            self._enlist(line, Facts(name=line.bare.partition(":")[2].strip(" ·")))
        elif self.name:
            self._enlist(line, facts)
        elif self.group and not current and not facts.name:
            self.group.xp = facts.xp if facts.xp is not None else self.group.xp
        elif current and self._completes_current(facts):
            current[1].profile = facts.profile
        elif current and self._goes_on(line, *current):
            self._go_on(line, current[1])
        elif line.thin and name_key(facts.name) in self.known and self._is_mention(line):
            self.current = self.known[name_key(facts.name)]
        elif self.habits.names_the_next(line):
            self.name = line
        elif not facts.name:
            self._read_nameless(line)
        elif self.habits.is_warrior(line, listed=bool(self.section), late=self.totalled):
            self._enlist(line, facts)
        else:
            self._pass_over(line)

    def _is_mention(self, line: Line) -> bool:
        first, facts = self.known[name_key(line.facts.name)]
        return bool(facts.troop) or first.shape != line.shape

    def _goes_on(self, line: Line, first: Line, above: Facts) -> bool:
        facts = line.facts
        rule, colon, wording = line.bare.partition(":")
        if line.detail or line.gear:
            return True
        if not facts.name:
            counts = above.size is None and (not line.apart or "model" in line.bare)
            return not facts.role and (facts.size is None or counts)
        if colon and is_talk(wording) and (not line.sure or SKILL.fullmatch(rule) or facts.traits):
            return not self.totalled
        under = line.shape.depth > first.shape.depth or line.shape.stress < first.shape.stress
        if line.sure and not (SKILL.fullmatch(facts.name) and under and units_of(above)):
            same = {*units_of(facts)} & {*units_of(above)}
            member = line.shape.depth > first.shape.depth and above.size is None
            return bool(same) and line.unnamed and member
        if self.totalled or self.habits.names_the_next(line):
            return False
        known = SKILL.fullmatch(facts.name) or INJURY.fullmatch(facts.name)
        return bool(known) or self.habits.is_under(line, first, gear=mentions_gear(facts.name))

    def _go_on(self, line: Line, above: Facts) -> None:
        if line.sure and line.unnamed and not SKILL.fullmatch(line.facts.name):
            above.size = line.facts.size
            above.equipment += line.facts.equipment
        else:
            read_detail(line.bare, above)

    def _read_nameless(self, line: Line) -> None:
        facts = line.facts
        if facts.role or "leader" in facts.traits:
            facts.name = (facts.role or "leader").replace("_", " ").capitalize()
            self._enlist(line, facts)
        elif facts.size is not None or facts.profile or line.refusal:
            raise Refusal("Start it with the warrior's or group's name.")

    def _enlist(self, line: Line, facts: Facts) -> None:
        first, self.name = self.name or line, None
        if first is not line:
            facts.troop, facts.name = facts.troop or facts.name, first.facts.name
            facts.xp = first.facts.xp if facts.xp is None else facts.xp
        facts.listed_under = self.section
        if self.group and facts.xp is None:
            facts.xp = self.group.xp
        self._take(first, facts, merging=not line.explicit)
        if facts is line.facts:
            self.listing.passed_over += line.passed_over
            if line.refusal:
                raise line.refusal

    def _take(self, line: Line, facts: Facts, *, merging: bool) -> None:
        key, own_name = name_key(facts.name), not units_called(facts.name)
        earlier = self.known.get(key) if merging and own_name else None
        if earlier and (
            earlier[0].shape != line.shape or bool(earlier[1].profile) != bool(facts.profile)
        ):
            _merge(earlier[1], facts)
            self.current = line, earlier[1]
        else:
            self.current = line, facts
            self.found.append(self.current)
            if self.group:
                self.groups[-1].append(facts)
            if own_name:
                self.known[key] = self.current

    def _pass_over(self, line: Line) -> None:
        """It is a doubt if the line starts as a warrior's would."""
        start = re.sub(r"^\d+ ?x? ", "", line.bare).split()
        typed = any(units_called(" ".join(start[:words])) for words in (1, 2, 3))
        among = self.found and self.habits.more_to_come(line)
        might_be = (typed and (among or not line.talk)) or (
            among and not line.talk and not line.thin
        )
        if might_be or (not line.talk and line.facts.size and units_within(line.bare)):
            self.listing.leave_out(f"line {line.number}", line.bare)
        else:
            self.listing.pass_over(line.bare)


def _merge(facts: Facts, more: Facts) -> None:
    """One warrior that is listed twice, as in a summary and then in full."""
    for fact, value in vars(more).items():
        if not getattr(facts, fact) and value is not None:
            setattr(facts, fact, value)
