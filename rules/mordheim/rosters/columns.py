"""Roster lines under a spreadsheet's column titles."""

import csv
import re
from collections.abc import Sequence

from rules.core import Refusal
from rules.mordheim.rosters.facts import STAT_WORDS, TRAITS, XP, Facts
from rules.mordheim.rosters.lines import read_phrase

ALIGNED = "  "
"""The separator of columns that were lined up with spaces."""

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
        for separator in (*"\t|;,", ALIGNED):
            columns = cls(line, separator)
            known = set(columns.titles) - {None, *TRAITS, "helmet", "shield"}
            if "name" in known and len(known) > 1:
                return columns
        return None

    def fit(self, line: str) -> bool:
        """Spaces cannot show an empty cell, so a row lined up with them must fill every one."""
        if self.separator == ALIGNED:
            return len(self.cells(line)) == len(self.titles)
        return self.separator in line

    def cells(self, line: str) -> Sequence[str]:
        if self.separator == ALIGNED:
            return re.split(r" {2,}", line)
        row = next(csv.reader([line], delimiter=self.separator, skipinitialspace=True), [])
        return [" ".join(cell.split()) for cell in row]

    def read(self, line: str, facts: Facts) -> list[str]:
        cells = self.cells(line)
        passed_over: list[str] = []
        if any(cells[len(self.titles) :]):
            raise Refusal("It has more cells than there are column titles.")
        for column, cell in zip(self.titles, cells, strict=False):
            if column is None or cell.casefold() in _BLANK:
                continue
            if column == "name":
                facts.name = facts.name or cell.strip("*")
            elif column in ("words", "armour"):
                text = re.sub(r"(?i)^(\w+)$", r"\1 armour", cell) if column == "armour" else cell
                phrases = re.split(r"[,;]", cell if Facts().take(text) else text)
                passed_over += filter(None, (read_phrase(p.strip(), facts) for p in phrases))
            elif column in (*TRAITS, "helmet", "shield"):
                facts.take(column if cell.casefold() in _YES else "")
            elif number := re.fullmatch(r"[x×']?(\d+)(?:[.,]0+|[+\"″x]| ?\(\d+\))?", cell):
                facts.take(f"{column} {number[1]}")
            else:
                title = STAT_WORDS.get(column, column)
                raise Refusal(f"The {title} column needs a whole number, not “{cell}”.")
        return passed_over
