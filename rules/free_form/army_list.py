"""Checks the arithmetic of a pasted army list. It needs no match, and makes no models."""

import re
from dataclasses import dataclass, field

from rules.core import Refusal
from rules.free_form.pasted import lines_of

MOST_LINES = 200
MOST_CHARACTERS = 8000
HIGHEST_LIMIT = 999_999

# A cost starts only after a separator, so no stretch of a line is scanned more than twice.
_PRICE = re.compile(
    r"(?:^|[\s:=(\[-])(\d{1,3}(?:,\d{3}){1,2}|\d{1,6}) ?(?:pts?|points?)[.)\]]?$", re.IGNORECASE
)
_LOOKS_PRICED = re.compile(r"\d ?(?:pts?\b|points?[.)\]]?$)", re.IGNORECASE)
_HALF_A_TOTAL = re.compile(r"(?:(?:grand )?total[ :=-]*)?\d{1,3}", re.IGNORECASE)
_TOTAL_NAMES = ("", "total", "grand total")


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

    @property
    def points(self) -> int:
        return sum(entry.cost for entry in self.entries)

    @property
    def stated(self) -> int | None:
        return self.totals[-1].cost if self.totals else None

    @property
    def spare(self) -> int | None:
        """The verdict: points to spare, negative when over, or None if none can be given."""
        if self.limit is None or self.unreadable or not self.entries:
            return None
        return self.limit - self.points

    @property
    def likely_subtotals(self) -> list[Priced]:
        """Entries such as "Troops subtotal": they count, but were probably not meant to."""
        return [entry for entry in self.entries if "total" in entry.name.casefold()]


def check_list(text: str, limit: int | None = None) -> ListCheck:
    if limit is not None and not 1 <= limit <= HIGHEST_LIMIT:
        raise Refusal(f"The points limit must be a whole number from 1 to {HIGHEST_LIMIT}.")
    size = len(text) - text.count("\n") - text.count("\r")
    if size > MOST_CHARACTERS:
        raise Refusal(
            f"That list has {size} characters and I can check {MOST_CHARACTERS}. "
            "Leave out the lines that carry no points."
        )
    lines = lines_of(text)
    if len(lines) > MOST_LINES:
        raise Refusal(
            f"That list has {len(lines)} lines and I can check {MOST_LINES}. "
            "Leave out blank lines and those that carry no points."
        )
    check = ListCheck(limit)
    for number, line in enumerate(lines, 1):
        read = _read(number, line)
        if isinstance(read, Unreadable):
            check.unreadable.append(read)
        elif read:
            (check.totals if read.name.casefold() in _TOTAL_NAMES else check.entries).append(read)
        elif line:
            check.ignored.append(number)
    return check


def _read(number: int, line: str) -> Priced | Unreadable | None:
    price = _PRICE.search(line)
    if not price:
        if _LOOKS_PRICED.search(line):
            return Unreadable(number, line, "the cost must be a whole number, and end the line")
        return None
    name = line[: price.start()].rstrip(" -:=.")
    before = line[: price.start(1)]
    if before == "-" or before.endswith(" -"):
        return Unreadable(number, line, "the cost looks negative")
    if _LOOKS_PRICED.search(name):
        return Unreadable(number, line, "it has two costs")
    if _HALF_A_TOTAL.fullmatch(name) and len(price[1]) == 3 and before[-2:-1].isdigit():
        return Unreadable(number, line, "write the number without a gap")
    return Priced(number, name, int(price[1].replace(",", "")))
