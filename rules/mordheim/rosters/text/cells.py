"""A freehand line as its phrases, without its prices."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.mordheim.rosters.facts import STAT_WORDS, XP

_MONEY = r"gcs?|gk|g|gold(?: crowns?)?|crowns?|pts?|points|(?:warband )?rating"
_TIMES = r"\d{1,2} ?[x×*@] ?"
_PRICE = re.compile(
    rf"(?i)(?<![\w+/])(?:(?:{_TIMES})?\d{{1,5}}(?:\.0)? ?(?:{_MONEY})\b(?: each| ea\b)?"
    rf"|{_TIMES}\d{{2,3}}\b(?! ?(?:xp|exp))"
    r"|\d[05] ?[x×*] ?\d\b"
    rf"|(?:cost|price|total|upkeep|rating):? ?\d+(?: ?(?:{_MONEY})\b)?)"
    r"|(?:=>?|@) ?(?<![a-z]=)(?<![a-z]= )\d{2,5}\b(?: ?gc\b)?(?: each\b)?"
)
_SUM = re.compile(r"(?i)[(\[{](?=[^()\[\]]*[+=] ?\d)(?:[\d\s+=>x×*,]|gc)+[)\]}]")
_PART = re.compile(r"(?:(?<=[,;:(–—-] )|(?<=\()|\band )(\d)x? (?=(?:armed )?with |w/)")
_LIMIT = re.compile(r"(?i)\((?:\d ?[-–] ?\d+|max\.? ?\d+|\d[a-c])\)")
_MODIFIED = re.compile(r"(?<=\d)\(\d+\+?\)|(?<=\d)[\"″](?=[\s|])")
_NIL_STAT = re.compile(r"(?i)\b(ws|bs)[-–—](?![^\s,])")
_NO_SAVE = re.compile(r"(?i)\b(?:sv|save):? ?[-–—](?![^\s,])")
_NIL_IN_PROFILE = re.compile(r"(?<![^\s|])\d+(?:[ \t|]+(?:\d+|[-–—])(?![^\s|])){8,}")
_LABELLED = re.compile(
    rf"(?i)(?<![\w'’\"])({'|'.join(STAT_WORDS)}|{XP}|size|count|qty|number|save|sv)"
    r"(?: ?: ?(\d+)| \(x?(\d+)\))"
)
_BREAK = (
    r",(?! (?-i:the [A-Z]))|[\t;|()\[\]{}·•]| [-–—+/=] |(?<=[a-z])[-–—] | \+(?=[A-Za-z])|:|\.{3,}"
    r"|(?<=\w{3})\. |(?<=\)) and |(?<=\d) (?=\dx )"
    r"| (?:(?:armed|equipped) )?(?:with |w/ ?)| (?:wielding|carrying) "
)
_CELL = re.compile(
    rf"""(?i)({_BREAK})(?: *"((?:[^"]|"")+)" *(?={_BREAK}|$)|((?:(?!{_BREAK}).)*))"""
)


class Cell(NamedTuple):
    text: str
    quoted: bool
    may_name: bool
    """It is set off as a warrior's own name might be, and not as the next item of a list."""


def without_prices(line: str) -> str:
    quoted = re.match(r'"(?:[^"]|"")+"', line)
    name = quoted[0] if quoted else ""
    return name + _PRICE.sub(",", _SUM.sub(",", _LIMIT.sub("", line[len(name) :])))


def count_in_sum(line: str) -> int | None:
    """The 3 of 3 x 25 gc, or of 25 x 3."""
    times = re.search(r"(?<!\d)(?:(\d{1,2}) ?[x×*@] ?\d\d|\d[05] ?[x×*] ?(\d)\b)", line)
    return int(times[1] or times[2]) if times else None


def without_parts(line: str) -> tuple[str, int]:
    """A group in parts, as in 2 with bows, 1 with a sling, and the size that they come to."""
    parts = _PART.findall(line)
    return (_PART.sub(",", line), sum(map(int, parts))) if len(parts) > 1 else (line, 0)


def cells_of(line: str) -> Iterator[Cell]:
    """In a profile a dash is 0, and S3(4) is 3 before its weapon."""
    line = _NO_SAVE.sub("", _NIL_STAT.sub(r"\g<1>0", _MODIFIED.sub("", line)))
    line = _NIL_IN_PROFILE.sub(lambda run: re.sub("[-–—]", "0", run[0]), line)
    line = _LABELLED.sub(r"\1 \2\3", line)
    for mark, quoted, bare in _CELL.findall(f";{line}"):
        if quoted or bare.strip():
            may_name = mark in (":", "(", "\t", "·") or mark.strip() in ("-", "–", "—")
            yield Cell(quoted.replace('""', '"') or bare, bool(quoted), may_name)
