"""One line of a roster, typed freehand."""

import re
from collections.abc import Iterator

from rules.core import Refusal
from rules.mordheim.rosters.facts import Facts
from rules.mordheim.rosters.roster import STATS
from rules.mordheim.rosters.vocabulary import NUMBER_WORDS, is_gear, troop_called, troop_named

_CELL = re.compile(
    r""" *"((?:[^"]|"")+)" *(?=[\t,;|]|$)|((?:(?! [-–—] |: (?!\d))[^\t,;|()\[\]])+)"""
)
_NUMBERS = re.compile(r"\d+(?:\.0+)?(?:[ /]+\d+(?:\.0+)?)*")
_NUMBERS_AT_END = re.compile(r"(?:[ /:]+\d+){2,}$")
_PLURAL_THEN_COUNT = re.compile(r"(?i)(.*(?:men|ins|ies|[^aeiouns]s)):? (\d+)")
_WITH = re.compile(r"(?i) (?:(?:armed )?with |w/ ?)")
_MODIFIED = re.compile(r"(?<=\d)\(\d+\+?\)")
_NIL_STAT = re.compile(r"(?i)\b(ws|bs)[-–—](?!\S)")
_NIL_IN_PROFILE = re.compile(r"(?<!\S)\d+(?:[ \t]+(?:\d+|[-–—])(?!\S)){8,}")
_COUNT_FIRST = re.compile(r"(\d+)(?: ?[x×] +|[x×](?=[A-Z])|× ?| +)(?=\D)")
PUNCTUATION = " -–—:./+&*_"


def read_freehand(line: str, facts: Facts) -> list[str]:
    """Fills in the facts, and gives the phrases that meant nothing, such as weapons."""
    numbers: list[int] = []
    passed_over = []
    for quoted, bare in _cells(line):
        cell = quoted.replace('""', '"') or _trimmed(bare)
        if _NUMBERS.fullmatch(cell) and (facts.name or not quoted):
            numbers += _whole_numbers(cell)
        elif facts.name:
            rest = read_phrase(cell, facts)
            if _NUMBERS.fullmatch(rest):
                numbers += _whole_numbers(rest)
            elif rest:
                passed_over.append(rest)
        elif quoted:
            facts.name = cell
        else:
            numbers += _read_name(cell, facts)
    _place_numbers(numbers, facts)
    counted = _PLURAL_THEN_COUNT.fullmatch(facts.name)
    if counted and facts.size is None and facts.role in (None, "henchmen"):
        facts.name, facts.size = counted[1], int(counted[2])
    return passed_over


def _trimmed(cell: str) -> str:
    """Without the punctuation round it, but for the plus of a save."""
    words = cell.strip(PUNCTUATION)
    return words + "+" * (words[-1:].isdecimal() and f"{words}+" in cell)


def _cells(line: str) -> Iterator[tuple[str, str]]:
    """Each as (quoted, bare). In a profile a dash is 0, and S3(4) is 3 before its weapon."""
    line = _NIL_IN_PROFILE.sub(lambda run: re.sub("[-–—]", "0", run[0]), _MODIFIED.sub("", line))
    for quoted, bare in _CELL.findall(_NIL_STAT.sub(r"\g<1>0", line)):
        yield from [(quoted, "")] if quoted else (("", part) for part in _WITH.split(bare))


def is_only_gear(line: str) -> bool:
    """Such a line goes with the warrior above it."""
    phrases = [Facts().take(bare).strip(PUNCTUATION) or quoted for quoted, bare in _cells(line)]
    stated = Facts()
    stated.take(line)
    return any(phrases) and not stated.role and all(is_gear(each) for each in phrases if each)


def read_phrase(cell: str, facts: Facts) -> str:
    """Something after the name. It gives back what means nothing."""
    count, _, kind = cell.partition(" ")
    if count.rstrip("x×").isdecimal() and troop_called(kind):
        if facts.size is not None or facts.troop or troop_named(facts.name):
            raise Refusal(f"Give “{cell}” a line of its own: one warrior or group a line.")
        facts.size, cell = int(count.rstrip("x×")), kind
    size = facts.size
    rest = facts.take(cell).strip(PUNCTUATION)
    if is_gear(rest):
        facts.size = size  # "hammer x2" counts hammers.
    elif troop_called(rest) and not facts.troop:
        facts.troop = rest
        return ""
    return rest


def _whole_numbers(text: str) -> list[int]:
    return [int(number.partition(".")[0]) for number in re.findall(r"[\d.]+", text)]


def _read_name(cell: str, facts: Facts) -> list[int]:
    word, _, rest = cell.partition(" ")
    if word.casefold() in NUMBER_WORDS and troop_named(Facts().take(rest)):
        cell = f"{NUMBER_WORDS[word.casefold()]} {rest}"
    if (count := _COUNT_FIRST.match(cell)) and Facts().take(cell):
        facts.size, cell = int(count[1]), cell[count.end() :]
    cell, numbers = facts.take_from_end(cell), []
    if profile := _NUMBERS_AT_END.search(cell):
        cell, numbers = facts.take_from_end(cell[: profile.start()]), _whole_numbers(profile[0])
    facts.name = cell.strip(PUNCTUATION)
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
