"""A text's lines, each with how it is set out and what it says if read alone."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from rules.core import Refusal
from rules.mordheim.rosters.enlisting import units_of
from rules.mordheim.rosters.facts import STAT_WORDS, Facts
from rules.mordheim.rosters.lines import is_only_gear, read_freehand
from rules.mordheim.rosters.pasted import BULLET, PADDING, clean, raw_rows, unadorned
from rules.mordheim.rosters.text.details import is_detail
from rules.mordheim.rosters.units import units_called, units_within
from rules.mordheim.rosters.vocabulary import is_talk, mentions_gear

LONGEST_LINE = 500
MOST_ROWS = 3000

_STATES_A_ROLE = re.compile(r"(?i)[,\t] ?(?:hero|henchmen|hired sword)\b(?=[ ,x\d]{0,5}(?:,|$))")
_NEEDLESS_QUOTES = re.compile(r'(?<![^,])"([^",]*)"(?![^,])')
_NAME_ALONE = re.compile(r"[^\W\d][^\d,:;()|]{0,48}")
_TYPE_BENEATH = re.compile(r"\([A-Z][^\d(),]{2,32}\)")
_FIGURE = re.compile(r"(?:\d{1,4}(?:/\d+)?[+\"″]?|-|HtK)")
_TITLE_OF_FIGURE = re.compile(rf"(?i)##|save|cost|exp|{'|'.join(STAT_WORDS)}")


class Shape(NamedTuple):
    stress: int
    """0 for plain, 1 for bold, and more for a heading, the higher the larger."""
    depth: int
    """Its indent, and one more for a bullet."""

    @property
    def bulleted(self) -> bool:
        return bool(self.depth % 2)


@dataclass
class Line:
    number: int
    text: str
    shape: Shape
    apart: bool
    """It is the first, or follows a blank line."""
    refusal: Refusal | None = field(default=None, init=False)
    passed_over: list[str] = field(default_factory=list, init=False)

    @cached_property
    def bare(self) -> str:
        bare = unadorned(
            _NEEDLESS_QUOTES.sub(r"\1", self.text) if '","' in self.text else self.text
        ).strip("*_ ")
        return bare if is_detail(bare) else bare[:LONGEST_LINE]

    @cached_property
    def facts(self) -> Facts:
        facts = Facts()
        try:
            self.passed_over = [] if self.talk else read_freehand(self.bare, facts)
        except Refusal as refusal:
            self.refusal = refusal
        return facts

    @cached_property
    def explicit(self) -> bool:
        """It states its role, so it is a warrior whatever it is called."""
        return bool(_STATES_A_ROLE.search(self.bare))

    @cached_property
    def talk(self) -> bool:
        if self.explicit or self.detail:
            return False
        in_italics = re.fullmatch(r"([*_])[^*_]{50,}\1", self.text.strip()) and is_talk(self.bare)
        return bool(in_italics) or len(self.text) > LONGEST_LINE or _is_spoken(self.bare)

    @cached_property
    def gear(self) -> bool:
        return not self.talk and is_only_gear(self.bare)

    @cached_property
    def detail(self) -> bool:
        """It starts with a label such as Equipment."""
        return is_detail(self.bare)

    @cached_property
    def sure(self) -> bool:
        """It names a known type, or a role."""
        facts = self.facts
        said = facts.role or "leader" in facts.traits or units_of(facts)
        return bool(facts.name and said) and not self.gear

    @cached_property
    def thin(self) -> bool:
        """It is a name and no more."""
        return self.facts == Facts(name=self.facts.name) and not self.refusal

    @cached_property
    def unnamed(self) -> bool:
        """It gives a type with no name of its own."""
        return not self.facts.troop and bool(units_called(self.facts.name))


def _is_spoken(bare: str) -> bool:
    head = re.split(r"[,;:|(\t@]|\. | [-–—+] | (?:(?:armed|equipped) )?with ", bare)[0]
    sentence = bare.rstrip('"”').endswith((".", "!", "?")) and is_talk(bare)
    if is_talk(head) or (sentence and len(head.split()) > 3):
        return True
    ends_so = re.search(r"[a-z]{2}(?:[.!?,]|\.\.\.)[\"”]?$|^\[", bare) and bare.count(" ") > 1
    if not ends_so or bare.startswith(f"{head}:") or units_within(head):
        return False
    return sentence or bare.endswith("...") or not (units_within(bare[:60]) or mentions_gear(bare))


def lines_of(text: str) -> list[Line]:
    rows = list(enumerate(raw_rows(text), 1))
    if len(rows) > MOST_ROWS:
        raise Refusal(f"That has {len(rows):,} lines, and I read up to {MOST_ROWS:,}.")
    lines, apart = list[Line](), True
    for number, raw in _unstacked(rows):
        cleaned = clean(_after_bold(raw[: 4 * LONGEST_LINE]))
        if not apart and _TYPE_BENEATH.match(cleaned) and _NAME_ALONE.fullmatch(lines[-1].text):
            lines[-1].text += f" {cleaned}"
        elif re.search(r"[^\W_]", cleaned):
            lines.append(Line(number, cleaned, _shape(raw, cleaned), apart))
        apart = not re.search(r"[^\W_]", cleaned)
    return lines


def _after_bold(raw: str) -> str:
    """The end of bold type ends a name."""
    return re.sub(r"^([-*+ ]{0,8}\*\*[^*|]*[^*|:]\*\*) +(?=[^\W\d])", r"\1 · ", raw)


def _shape(raw: str, cleaned: str) -> Shape:
    lead = raw.expandtabs(4).replace("\xa0", " ")
    indent = len(lead) - len(lead.lstrip(" "))
    start = cleaned.lstrip(PADDING)
    bullet = BULLET.match(start) and not re.fullmatch(r"\*\S.*\*", start.strip())
    heading = re.match(r" *(#{1,6}) ", lead)
    bold = re.match(r"[-*+|\d. ]{0,8}?(?:\*\*|__|\[b\])", lead.lstrip())
    return Shape(8 - len(heading[1]) if heading else bool(bold), indent // 2 * 2 + bool(bullet))


def _unstacked(rows: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A table copied from a web page may come one cell a line."""

    def sort(row: tuple[int, str]) -> int:
        cell = row[1].strip(PADDING)
        return 1 if _FIGURE.fullmatch(cell) else 2 if _TITLE_OF_FIGURE.fullmatch(cell) else 0

    filled = [row for row in rows if row[1].strip(PADDING)]
    changed: dict[int, str | None] = {}
    before: tuple[int, str] | None = None
    for kind, members in groupby(filled, sort):
        run = list(members)
        if kind and len(run) >= 9:
            joined = " ".join(row[1].strip(PADDING) for row in run)
            if before and (kind == 1 or joined.startswith("#")):
                run, joined = [before, *run], f"{before[1].strip(PADDING)} {joined}"
            changed |= dict.fromkeys(row[0] for row in run) | {run[0][0]: joined}
        before = None if kind else run[-1]
    return [(n, row) for n, raw in rows if (row := changed.get(n, raw)) is not None]
