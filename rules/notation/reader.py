"""Cuts typed text into tokens, and points at the place where reading stopped."""

import re
import unicodedata
from typing import NamedTuple, NoReturn

from rules.core import Refusal
from rules.notation.limits import LARGEST_RESULT

STAGES = ("hit", "wound", "save", "ward", "fnp")
END = ""
NUMBER = "number"
WORD = "word"

_LOOKALIKES = {
    **dict.fromkeys("−–—‐‑‒―﹣➖", "-"),
    **dict.fromkeys("✕✖⨯", "×"),
    **dict.fromkeys("÷➗∕", "/"),
    **dict.fromkeys("∗·⋅", "*"),
    "➕": "+",
    "❗": "!",
    "`": " ",
}
_SPELLINGS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "=", "rr": "r", "k": "kh"}
_SPELLINGS |= {f"{stage}s": stage for stage in STAGES}
_SPELLINGS |= {"w": "d", "min": "mi", "max": "ma"}
_SPELLINGS |= dict.fromkeys(("tn", "diff", "difficulty"), "t")
_SPELLINGS |= {"hitting": "hit", "wounding": "wound", "saving": "save"}
_SPELLINGS |= dict.fromkeys(("rerolls", "rerolling", "re-roll", "re-rolling"), "reroll")
_SHORT_WORD = "d[fhl]?|k[hl]?|r[or]?|t|x"
_SHORT_WORDS = re.compile(f"(?>{_SHORT_WORD})+")
_LONG_WORDS = {*STAGES, *_SPELLINGS, "on", "e", "ie", "f", "mi", "ma", "tl", "cs", "reroll"}
_TOKEN = re.compile(r"re-roll(?:ing)?|[0-9]+|[^\W0-9_]+|[<>=]=|=[<>]|\S")


class Token(NamedTuple):
    kind: str
    """NUMBER, END, WORD for one that means nothing here, or else the sign or word itself."""
    text: str
    start: int
    end: int


class Reader:
    def __init__(self, typed: str) -> None:
        self._typed = "".join(filter(_visible, typed))
        self._tokens = _tokens("".join(map(_usual, self._typed)))
        self.place = 0
        """How many tokens have been read. Set it back to try another reading."""

    def peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self.place + ahead, len(self._tokens) - 1)]

    @property
    def last(self) -> Token:
        return self._tokens[self.place - 1]

    @property
    def joined(self) -> bool:
        """No space comes before the next token."""
        return self.last.end == self.peek().start

    def sees(self, *kinds: str) -> bool:
        return self.peek().kind in kinds

    def take(self, *kinds: str) -> str | None:
        """Steps over the next token if it is one of these, and says which."""
        if not self.sees(*kinds):
            return None
        self.place += 1
        return self.last.kind

    def take_word(self, *words: str) -> str | None:
        """As `take`, for words that are notation only in their place."""
        if self.peek().text not in words:
            return None
        self.place += 1
        return self.last.text

    def typed(self, start: int, end: int) -> str:
        return " ".join(self._typed[start:end].split())

    def number(self, if_missing: str = "") -> int:
        if not self.take(NUMBER):
            self.refuse(if_missing)
        number = int(self.last.text)
        if number > LARGEST_RESULT:
            self.refuse(f"That number is too big. The limit is {LARGEST_RESULT:,}.", self.last)
        return number

    def refuse(self, reason: str, since: Token | None = None) -> NoReturn:
        """Marks the next token, or else all that has been read since the one given."""
        start, end = (since.start, self.last.end) if since else self.peek()[2:]
        self.refuse_at(start, end, reason)

    def refuse_at(self, start: int, end: int, reason: str) -> NoReturn:
        before, place, after = self._typed[:start], self._typed[start:end], self._typed[end:]
        before = before if len(before) <= 30 else "…" + before[-29:]
        place, after = (part if len(part) <= 30 else part[:29] + "…" for part in (place, after))
        marked = " ".join(f"{before}»{place or '?'}«{after}".split())
        raise Refusal(f"{marked}\n{reason}")


def _visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Cs") and character != "\ufe0f"


def _usual(character: str) -> str:
    """One character for one, so that places stay put. NFKC would turn 2d6² into 2d62."""
    if "！" <= character <= "～":
        character = chr(ord(character) - ord("！") + ord("!"))
    if character.isdecimal():
        return str(int(character))
    return _LOOKALIKES.get(character, character.lower() if character.isascii() else character)


def _tokens(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        # Short words run together, as in 6xd20 or 4dFkh2; "dex" and "kobold" are none of them.
        run = _SHORT_WORDS.fullmatch(found[0])
        for piece in re.compile(_SHORT_WORD).finditer(text, *found.span()) if run else [found]:
            word = piece[0]
            if word.isdecimal():
                kind = NUMBER
            elif word.isalpha() and not run and word not in _LONG_WORDS:
                kind = WORD
            else:
                kind = _SPELLINGS.get(word, word)
            tokens.append(Token(kind, word, *piece.span()))
    return [*tokens, Token(END, "", len(text), len(text))]
