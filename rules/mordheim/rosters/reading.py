"""A whole pasted roster: its title, headings, totals and warriors."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.core import Refusal
from rules.mordheim.rosters.columns import Columns
from rules.mordheim.rosters.enlisting import enlist, vet
from rules.mordheim.rosters.facts import STAT_WORDS, Facts
from rules.mordheim.rosters.lines import is_only_gear, read_freehand
from rules.mordheim.rosters.pasted import BULLET, PADDING, clean, rows, unadorned
from rules.mordheim.rosters.roster import (
    LONGEST_NAME,
    MOST_LINES,
    MOST_WARRIORS,
    Role,
    Roster,
)
from rules.mordheim.rosters.vocabulary import LEADER

LONGEST_LINE = 500
_TOTALS = {
    "stated_rating": (r"(?:warband )?rating", 1, 9999),
    "stated_size": (r"(?:warriors )?fielded|(?:total )?(?:models|members)", 1, MOST_WARRIORS),
    "stated_leadership": (r"leader(?:['’]?s)? (?:ld|leadership)", 1, 10),
    "extra_dice": (r"(?:extra )?exploration(?: dice)?", 0, 6),
}
_TITLE = re.compile(r"(?i)(?:warband(?: name)?|name|title) *[:,\t]\s*([^\t]+)")
_NOTE = re.compile(
    r"(?i)sep=|//|(?:grand |sub)?totals?\b|(?:exported|generated|printed|updated)\b"
    r"|(?:treasury|gold|wyrdstone|stash|player|notes?|source|cost|date|warband type)\s*[:\d]"
)
_STATES_A_ROLE = re.compile(r"(?i)[,\t] ?(?:hero|henchmen|hired sword)\b")
_MORE = re.compile(r"(?i)(?:equipment|gear|weapons?|armou?r|skills?|special(?: rules)?|stats) *:")


class Reading(NamedTuple):
    roster: Roster
    passed_over: tuple[str, ...]
    """Phrases and lines that play no part, such as weapons."""


def read_roster(text: str, name: str = "", *, fallback: str = "") -> Reading:
    """The warband is called `name`, or else by the text's title, or else `fallback`."""
    reader = _Reader(name)
    lines = list(rows(text))
    for number, line in enumerate(lines, 1):
        try:
            reader.read(line, lines[number:])
        except Refusal as refusal:
            shown = " ".join(line.split())
            shown = shown if len(shown) <= 60 else shown[:59] + "…"
            raise Refusal(f"I cannot read line {number}: “{shown}”\n{refusal}") from None
    called = " ".join(clean(name).split()) or reader.title or fallback[:LONGEST_NAME]
    return Reading(reader.roster(called), tuple(dict.fromkeys(reader.passed_over)))


@dataclass
class _Reader:
    given_name: str
    title: str = ""
    section: Role | None = None
    columns: Columns | None = None
    lines: list[Facts] = field(default_factory=list)
    totals: dict[str, int] = field(default_factory=dict)
    passed_over: list[str] = field(default_factory=list)

    def read(self, line: str, later: list[str]) -> None:
        if len(line) > LONGEST_LINE:
            raise Refusal("It is too long. Give one warrior or group a line.")
        bare = unadorned(line)
        if not re.search(r"[^\W_]", bare) or self._is_about_the_warband(line, bare):
            return
        facts = Facts()
        if self.columns and self.columns.fit(line):
            self.passed_over += self.columns.read(line, facts)
            if Facts(name=facts.name) == facts and not Facts().take(facts.name):
                facts.name = facts.take(facts.name)
        elif self.lines and (more := _MORE.match(bare)):
            self.passed_over += read_freehand(bare[more.end() :], self.lines[-1])
            return
        elif self.lines and is_only_gear(bare):
            self.passed_over += read_freehand(bare, self.lines[-1])
            return
        elif not self.lines and not self.section and self._is_title(line, bare, later):
            self._take_title(bare)
            return
        else:
            self.passed_over += read_freehand(bare, facts)
            if line.startswith(". ") and facts.size and self.lines and not self.lines[-1].size:
                self.lines.pop()  # List builders put a group's members under its heading.
        self._add(facts, bare)

    def _is_about_the_warband(self, line: str, bare: str) -> bool:
        if columns := Columns.found_in(line):
            self.columns = columns
            return True
        for total, (words, low, high) in _TOTALS.items():
            if said := re.fullmatch(rf"(?i)(?:{words})[\s:=,;+]*(\d+)", bare):
                if not low <= int(said[1]) <= high:
                    raise Refusal(f"That number must be from {low} to {high}.")
                self.totals[total] = int(said[1])
                return True
        titles = re.findall(r"\w+", bare.casefold())
        if sum(word in STAT_WORDS for word in titles) > 4 and not re.search(r"\d", bare):
            return True
        if _STATES_A_ROLE.search(bare):
            return False
        if not self.lines and (titled := _TITLE.fullmatch(bare)):
            self._take_title(titled[1])
        elif _NOTE.match(bare.strip('"')):
            self.passed_over.append(" ".join(bare.split()))
        else:
            return False
        return True

    def _is_title(self, line: str, bare: str, later: list[str]) -> bool:
        """A first line is a title if it says nothing of a warrior and is unlike those below."""
        if any(map(Columns.found_in, later[:5])) and not self.columns:
            return True
        if self.title or _says_more_than_a_name(bare) or BULLET.match(line):
            return False
        if bare.endswith(":") or re.search(r"(?i)\b(?:warband|roster)\b", bare):
            return True
        if bare.casefold() == self.given_name.strip().casefold():
            return True
        below = [each for each in later if each.strip(PADDING + "-=")]
        if LEADER.search(bare) or not below:
            return False
        set_apart = later[0] != below[0] and later[1:3] == below[:2]
        fuller = all(map(_says_more_than_a_name, below[:2])) and not below[0][0].isdigit()
        return set_apart or fuller or bool(BULLET.match(below[0]) or LEADER.search(below[0]))

    def _take_title(self, text: str) -> None:
        title = re.sub(r"(?i)\s*(?:[(\[].*[)\]]|[-–—,] *\d+ ?gc)$", "", text.strip('":* '))[
            :LONGEST_NAME
        ].strip()
        if (self.given_name.strip() or self.title or title).casefold() != title.casefold():
            self.passed_over.append(text)
        self.title = self.title or title

    def _add(self, facts: Facts, bare: str) -> None:
        if not facts.name:
            if facts.role and replace(facts, role=None, size=None) == Facts():
                if not bare[0].isdigit():
                    self.section = facts.role
                    return
                facts.name = facts.role.replace("_", " ").capitalize()
            elif "leader" in facts.traits:
                facts.name = "Leader"
            elif self.lines and facts.size is None and not self.columns:
                read_freehand(bare, self.lines[-1])
                return
            elif self.columns:
                raise Refusal("Its name cell is empty.")
            else:
                raise Refusal("Start it with the warrior's or group's name.")
        facts.role = facts.role or self.section
        vet(facts, self.lines)
        self.lines.append(facts)

    def roster(self, name: str) -> Roster:
        warriors = enlist(self.lines)
        listed = sum(warrior.size for warrior in warriors)
        if not name or len(name) > LONGEST_NAME:
            raise Refusal(f"Give the warband a name of up to {LONGEST_NAME} characters.")
        if len(warriors) > MOST_LINES or listed > MOST_WARRIORS:
            raise Refusal(
                f"A roster holds up to {MOST_LINES} Heroes and groups, and {MOST_WARRIORS} "
                f"warriors. This has {len(warriors)} and {listed}. Put henchmen in groups."
            )
        if self.totals.get("stated_size", listed) < listed:
            raise Refusal(
                f"The roster lists {listed} warriors, but {self.totals['stated_size']} are "
                "fielded. Leave out those who miss the battle."
            )
        return Roster(name=name, warriors=tuple(warriors), **self.totals)


def _says_more_than_a_name(line: str) -> bool:
    facts = Facts()
    try:
        read_freehand(unadorned(line), facts)
    except Refusal:
        return True
    return facts != Facts(name=facts.name)
