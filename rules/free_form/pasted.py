"""Text as it arrives from a phone, a forum post or a word processor."""

import re
import unicodedata

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("“”„‟«»″", '"') | dict.fromkeys("‘’‚", "'") | dict.fromkeys("‐‑‒–—−", "-")
)
_LINE_BREAK = re.compile(r"\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
_BULLET = re.compile(r"^[-*•] ")
_JOINERS = "\u200c\u200d"


def clean(line: str) -> str:
    """One line without its bullet, bold marks, curly quotes, odd spaces and unseen characters."""
    # NFKC would also split a double prime in two, so the marks go first.
    line = unicodedata.normalize("NFKC", line.translate(_PLAIN_MARKS))
    line = "".join(filter(_is_seen, line)).replace("**", "").replace("`", "")
    return _BULLET.sub("", " ".join(line.split()))


def lines_of(text: str) -> list[str]:
    """Every line, cleaned. Blank ones stay, so that line numbers match what was pasted."""
    return [clean(line) for line in _LINE_BREAK.split(text.rstrip())]


def _is_seen(character: str) -> bool:
    if character.isspace() or character in _JOINERS:
        return True
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs")
