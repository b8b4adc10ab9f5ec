"""Whose game it is and where a rule was found: true, but never what a reader came for."""

import re
from dataclasses import replace

from bot.kit.text import clip
from cogs.rulebooks.markdown import SENTENCE_END, Block, Paragraph, Section, Table, bare

_CREDIT = re.compile(r"(?<!shared)(?<!used) [Bb]y [A-Z@]|^By |\b[Aa]uthor|Gamewarden['’]s own")
_SOURCES = re.compile(r"Sources?:|These facts were checked")


def credit(whole: Section) -> str:
    """The sentences of the book's opening that say whose game it is."""
    opening = (b.lines for b in whole.blocks if isinstance(b, Paragraph))
    sentences = (s for lines in opening for line in lines for s in SENTENCE_END.split(line))
    return clip(" ".join(filter(_CREDIT.search, map(bare, sentences))), 300)


def rule_first(section: Section) -> Section:
    """With notes on sources at the end of their sections, and a book's credits after its rules."""
    parts = [rule_first(part) for part in section.parts]
    last = [
        b for b in section.blocks if _opens_with(b, _CREDIT if section.level == 1 else _SOURCES)
    ]
    blocks = [block for block in section.blocks if block not in last]
    return replace(section, blocks=blocks, parts=parts, endnotes=last)


def source_apart(table: Table, row: list[str]) -> tuple[list[str], str]:
    """A row without its Source cell, and that cell."""
    return (row[:-1], bare(row[-1])) if table.heading[-1] == "Source" else (row, "")


def _opens_with(block: Block, pattern: re.Pattern[str]) -> bool:
    return isinstance(block, Paragraph) and bool(
        pattern.search(SENTENCE_END.split(block.lines[0])[0])
    )
