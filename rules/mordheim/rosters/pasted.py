"""Pasted text as rows, without what word processors, spreadsheets and terminals add to it."""

import re
from collections.abc import Iterator

from rules.core.typed import JOINERS, legible

BULLET = re.compile(r"^(?:[-–—*•·◦▪●‣>+] *|\. +|\[[ xX]?\] *|\(?\d{1,2}[.)] +)+")
PADDING = " \t,;|"

_DECORATION = re.compile(r"\*\*|__|`+|^#+ *|^=+ *| *=+$|^\+\++ | \++$")
_MARKUP = re.compile(r"\x1b\[[\d;]*m|</?[a-z]{1,6}>|&nbsp;")
_QUOTED_CELL = re.compile(r"""(?<![^\n\t,;])"(?:[^"\t]|"")*"(?![^\r\n\t,;])""")


def rows(text: str) -> Iterator[str]:
    """A spreadsheet quotes a cell that has line breaks. Blank rows keep the numbering true."""
    joined = _QUOTED_CELL.sub(lambda cell: " \0".join(cell[0].splitlines()), text.replace("\0", ""))
    for line in joined.splitlines():
        yield clean(line)
        yield from [""] * line.count("\0")


def clean(line: str) -> str:
    line = legible(_MARKUP.sub("", line).replace("″", '"'), keep=JOINERS)
    return _DECORATION.sub("", " ".join(line.splitlines()).strip(" "))


def unadorned(line: str) -> str:
    return re.sub(" +", " ", BULLET.sub("", line.strip(PADDING)).strip(PADDING))
