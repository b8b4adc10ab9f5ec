"""Pasted forces and army lists as clean lines."""

import re

from rules.core.typed import JOINERS, legible, plain_marks

_LINE_BREAK = re.compile(r"\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
_BULLET = re.compile(r"^[-*•] ")
_MARGIN = re.compile(r"( *)([-*•◦] |\.[. ])?")


def clean(line: str) -> str:
    """One line without its bullet, bold marks, curly quotes, odd spaces and unseen characters."""
    line = legible(plain_marks(line), keep=JOINERS).replace("**", "").replace("`", "")
    return _BULLET.sub("", " ".join(line.split()))


def lines_of(text: str) -> list[str]:
    """Every line, cleaned. Blank ones stay, so that line numbers match what was pasted."""
    return [clean(line) for line in _LINE_BREAK.split(text.rstrip())]


def depths_of(text: str) -> list[int]:
    """How far each of those lines is set in, by bullets and by two spaces or more."""
    lines = (legible(plain_marks(line)).expandtabs(4) for line in _LINE_BREAK.split(text.rstrip()))
    margins = (_MARGIN.match(line) for line in lines)
    return [len(margin[1]) // 2 + bool(margin[2]) if margin else 0 for margin in margins]
