"""Checks the arithmetic of a pasted army list. It needs no match, and makes no models."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core import Refusal
from rules.core.typed import name_words
from rules.free_form.list_layout import likeliest, numbered_lines
from rules.free_form.list_lines import Line
from rules.free_form.pasted import depths_of, lines_of

MOST_LINES = 200
MOST_CHARACTERS = 8000
HIGHEST_LIMIT = 999_999


@dataclass(frozen=True)
class Priced:
    line: int
    name: str
    cost: int


@dataclass(frozen=True)
class Unreadable:
    line: int
    text: str
    fault: str


@dataclass
class ListCheck:
    limit: int | None
    entries: list[Priced] = field(default_factory=list)
    totals: list[Priced] = field(default_factory=list)
    unreadable: list[Unreadable] = field(default_factory=list)
    ignored: list[int] = field(default_factory=list)
    """The numbers of the lines that hold text but no price."""
    limit_line: int | None = None
    """Where the list gives its own limit, if that is the one used."""
    included: list[Priced] = field(default_factory=list)
    """Subtotals and upgrades, whose points are in the entries already."""

    @property
    def points(self) -> int:
        return sum(entry.cost for entry in self.entries)

    @property
    def stated(self) -> int | None:
        return self.totals[-1].cost if self.totals else None

    @property
    def spare(self) -> int | None:
        """The verdict: points to spare, negative when over, or None if none can be given."""
        if self.limit is None or self.unreadable or self.likely_subtotals or not self.entries:
            return None
        return self.limit - self.points

    @property
    def likely_subtotals(self) -> list[Priced]:
        """Entries such as "Total for troops": they count, but were probably not meant to."""
        return [entry for entry in self.entries if "total" in name_words(entry.name)]


def check_list(text: str, limit: int | None = None) -> ListCheck:
    if limit is not None and not 1 <= limit <= HIGHEST_LIMIT:
        raise Refusal(f"The points limit must be a whole number from 1 to {HIGHEST_LIMIT}.")
    size = len(text) - text.count("\n") - text.count("\r")
    if size > MOST_CHARACTERS:
        raise Refusal(
            f"That list has {size} characters and I can check {MOST_CHARACTERS}. "
            "Leave out the lines that carry no points."
        )
    texts = lines_of(text)
    lines = numbered_lines(texts, depths_of(text))
    if (priced := len({line.number for line in lines})) > MOST_LINES:
        raise Refusal(
            f"That list has {priced} lines with points and I can check {MOST_LINES}. "
            "Check it in parts."
        )
    return _checked(likeliest(lines, limit, text), texts, limit)


def _checked(lines: Sequence[Line], texts: Sequence[str], limit: int | None) -> ListCheck:
    check = ListCheck(limit)
    shelves = {"entry": check.entries, "total": check.totals, "subtotal": check.included}
    for line in lines:
        fault = line.name if line.role == "fault" else ""
        if line.role in shelves:
            shelves[line.role].append(Priced(line.number, line.name, line.cost))
        elif line.role == "limit" and limit is None and line.cost:
            if check.limit is None:
                check.limit, check.limit_line = line.cost, line.number
            elif check.limit != line.cost:
                fault = f"line {check.limit_line} gives another limit"
        if fault:
            check.unreadable.append(Unreadable(line.number, texts[line.number - 1], fault))
    read = {line.number for line in lines}
    check.ignored = [n for n, text in enumerate(texts, 1) if text and n not in read]
    return check
