"""One line of a roster, typed freehand or under a spreadsheet's column titles."""

import csv
import re
from collections.abc import Sequence

from rules.core import Refusal
from rules.mordheim.rosters.facts import STAT_WORDS, TRAITS, XP, Facts
from rules.mordheim.rosters.roster import STATS

_CELL = re.compile(
    r""" *"((?:[^"]|"")+)" *(?=[\t,;|]|$)|((?:(?! [-–—] |: (?!\d))[^\t,;|()\[\]])+)"""
)
_NUMBERS = re.compile(r"\d+(?:\.0+)?(?:[ /]+\d+(?:\.0+)?)*")
_PROFILE_AT_END = re.compile(r"(?:[ /:]+\d+){9,}$")
_COUNT_FIRST = re.compile(r"(\d+)(?: ?[x×] +|[x×](?=[A-Z])|× ?| +)(?=\D)")
_PUNCTUATION = " -–—:./+&*_"

_COLUMNS: dict[str, str] = {
    "name": r"(?:(?:warrior|model|unit|fighter) )?name|warriors?|model|unit|fighter",
    "size": r"size|count|qty|quantity|number|no|models|how many|group size",
    "xp": rf"(?:total )?(?:{XP})",
    "save": r"save|sv|armou?r save",
    "armour": r"armou?r",
    "words": r"type|role|kind|class|category|rank|equipment|gear|skills|flags|traits|notes?|"
    r"special(?: rules)?|weapons",
    "helmet": r"helmet",
    "shield": r"shield",
    **{str(trait): words for trait, words in TRAITS.items()},
}
_YES = ("yes", "y", "x", "true", "1", "✓", "✔")
_BLANK = ("", "-", "–", "—", "n/a", "na", "none", "null")


def read_freehand(line: str, facts: Facts) -> list[str]:
    """Fills in the facts, and gives the phrases that meant nothing, such as weapons."""
    numbers: list[int] = []
    passed_over = []
    for quoted, bare in _CELL.findall(line):
        cell = quoted.replace('""', '"') or bare.strip(_PUNCTUATION)
        if _NUMBERS.fullmatch(cell) and (facts.name or not quoted):
            numbers += _whole_numbers(cell)
        elif facts.name:
            rest = facts.take(cell).strip(_PUNCTUATION)
            if _NUMBERS.fullmatch(rest):
                numbers += _whole_numbers(rest)
            elif rest:
                passed_over.append(rest)
        elif quoted:
            facts.name = cell
        else:
            numbers += _read_name(cell, facts)
    _place_numbers(numbers, facts)
    return passed_over


def _whole_numbers(text: str) -> list[int]:
    return [int(number.partition(".")[0]) for number in re.findall(r"[\d.]+", text)]


def _read_name(cell: str, facts: Facts) -> list[int]:
    if (count := _COUNT_FIRST.match(cell)) and Facts().take(cell):
        facts.size, cell = int(count[1]), cell[count.end() :]
    cell, numbers = facts.take_from_end(cell), []
    if profile := _PROFILE_AT_END.search(cell):
        cell, numbers = facts.take_from_end(cell[: profile.start()]), _whole_numbers(profile[0])
    facts.name = cell.strip(_PUNCTUATION)
    return numbers


def _place_numbers(numbers: list[int], facts: Facts) -> None:
    """Unlabelled numbers are read only where they can mean one thing."""
    single = facts.role in ("hero", "hired_sword") or "leader" in facts.traits
    count_first = len(numbers) in (1, len(STATS) + 2) and facts.size is None
    if count_first and not (single and numbers[0] > 1):
        facts.size, *numbers = numbers
    if len(numbers) == len(STATS) + 1 and facts.size is not None and facts.xp is None:
        *numbers, facts.xp = numbers
    if len(numbers) == len(STATS):
        for stat, value in zip(STATS, numbers, strict=True):
            facts.set_stat(stat, value)
    elif numbers:
        raise Refusal(
            f"I cannot tell what {' '.join(map(str, numbers))} stands for. Label each number, as "
            "in x3, Ld 8 or 12 xp, or give all nine from M to Ld, or start with column titles."
        )


def _column(title: str) -> str | None:
    title = " ".join(title.replace("_", " ").casefold().split()).strip("*.: ")
    titles = (column for column, words in _COLUMNS.items() if re.fullmatch(words, title))
    return title if title in STAT_WORDS else next(titles, None)


class Columns:
    """A spreadsheet's row of titles."""

    def __init__(self, line: str, separator: str) -> None:
        self.separator = separator
        self.titles = [_column(title) for title in self.cells(line)]

    @classmethod
    def found_in(cls, line: str) -> "Columns | None":
        for separator in "\t|;,":
            columns = cls(line, separator)
            known = set(columns.titles) - {None, *TRAITS, "helmet", "shield"}
            if "name" in known and len(known) > 1:
                return columns
        return None

    def cells(self, line: str) -> Sequence[str]:
        row = next(csv.reader([line], delimiter=self.separator, skipinitialspace=True), [])
        return [" ".join(cell.split()) for cell in row]

    def read(self, line: str, facts: Facts) -> list[str]:
        cells, passed_over = self.cells(line), []
        if any(cells[len(self.titles) :]):
            raise Refusal("It has more cells than there are column titles.")
        for column, cell in zip(self.titles, cells, strict=False):
            if column is None or cell.casefold() in _BLANK:
                continue
            if column == "name":
                facts.name = facts.name or cell.strip("*")
            elif column in ("words", "armour"):
                text = re.sub(r"(?i)^(\w+)$", r"\1 armour", cell) if column == "armour" else cell
                rest = re.split(r"[,;]", facts.take(cell if Facts().take(text) else text))
                passed_over += [word for each in rest if (word := each.strip(_PUNCTUATION))]
            elif column in (*TRAITS, "helmet", "shield"):
                facts.take(column if cell.casefold() in _YES else "")
            elif number := re.fullmatch(r"[x×']?(\d+)(?:[.,]0+|[+\"″x]| ?\(\d+\))?", cell):
                facts.take(f"{column} {number[1]}")
            else:
                title = STAT_WORDS.get(column, column)
                raise Refusal(f"The {title} column needs a whole number, not “{cell}”.")
        return passed_over
