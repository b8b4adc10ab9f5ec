"""Several warriors on one line, or in a sentence."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.mordheim.rosters.text.layout import Line
from rules.mordheim.rosters.units import units_called, units_within
from rules.mordheim.rosters.vocabulary import NUMBER_WORDS, SKILL

_COUNT = rf"1?\d ?x?|{'|'.join(NUMBER_WORDS)}"
_COUNTED = re.compile(rf"(?i)(?<![\w–-])(?:({_COUNT})|an?(?: single| solitary)?) (?=(\D{{3,40}}))")
_JOINT = re.compile(r"((?:[,;]| and| \+) (?![^()]{0,80}\)))")


def split_up(line: Line) -> Iterator[Line]:
    """A line such as "Captain, 2 Champions, 3 Marksmen with bows" as a line for each."""
    parts = _JOINT.split(line.bare)
    starts = [place for place in range(2, len(parts), 2) if _starts_a_warrior(parts[place])]
    counted = any(parts[place][0].isdecimal() for place in starts)
    if (
        line.explicit
        or line.detail
        or not (counted or len(starts) > 1)
        or not units_within(parts[0])
    ):
        yield line
        return
    for start, end in zip([0, *starts], [*starts, len(parts) + 1], strict=True):
        yield replace(line, text="".join(parts[start : end - 1]))


def _starts_a_warrior(part: str) -> bool:
    head = re.split(r"[(:]| with | w/| - | x ?\d", part)[0].strip(" .")
    return bool(units_called(re.sub(r"^\d+ ?x? ", "", head))) and not SKILL.fullmatch(head)


def _mentions(text: str) -> list[re.Match[str]]:
    """Where a count or an article comes before a known type."""
    found = []
    for counted in _COUNTED.finditer(text):
        words = re.split(r"[(,.;:]", counted[2])[0].split()
        kinds = (words[:1], words[:2], words[:3], words[1:2] if counted[1] else [])
        if any(units_called(" ".join(kind)) for kind in kinds):
            found.append(counted)
    return found


def counts_warriors(text: str) -> bool:
    return any(mention[1] for mention in _mentions(text))


def warriors_told(line: Line) -> list[Line]:
    """Those in a sentence such as "I took a Captain, 2 Champions and a Warhound"."""
    found = _mentions(line.bare)
    if len(found) < 3 or not any(mention[1] for mention in found):
        return []
    starts = [mention.start() if mention[1] else mention.end() for mention in found]
    ends = [*(mention.start() for mention in found[1:]), len(line.bare)]
    parts = (line.bare[start:end].split(". ")[0] for start, end in zip(starts, ends, strict=True))
    return [replace(line, text=part.strip(" ,.").removesuffix(" and")) for part in parts]
