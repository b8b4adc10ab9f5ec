"""The rule books, each read into labelled pages that a button can name."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import sha256

from bot.kit.text import clip
from cogs.rulebooks import markdown
from cogs.rulebooks.entries import Entry, entries
from cogs.rulebooks.words import name_words

_SENTENCE_END = re.compile(r"(?<=[^A-Z][.!?]) +(?=[A-Z*])")
_CREDIT = re.compile(r"(?<!shared)(?<!used) [Bb]y [A-Z@]|^By |\b[Aa]uthor|Gamewarden['’]s own")


@dataclass(frozen=True, eq=False)
class Book:
    title: str
    text: str
    games: Mapping[str, str] = field(default_factory=dict)
    """The titles of the games that it rules, by key. With none, games share it."""
    colour: int | None = None


@dataclass(frozen=True, eq=False)
class Article:
    book: Book
    entry: Entry
    credit: str
    label: str
    """Unique, and short enough for autocomplete."""

    @property
    def key(self) -> str:
        """For buttons. It comes from the label, so it outlasts edits elsewhere in the book."""
        return sha256(self.label.encode()).hexdigest()[:12]

    @property
    def where(self) -> str:
        return " › ".join([self.book.title, *self.entry.place])


def articles(book: Book) -> Iterator[Article]:
    whole = markdown.read(book.text)
    whole.title = book.title
    credit = _credit(whole)
    taken = set()
    for entry in _gathered(entries(whole), book):
        where = [clip(name, 24) for name in entry.place[-2:] if entry.kind != "ruling"]
        stem = " · ".join(dict.fromkeys([clip(entry.name, 60), *where[::-1]]))
        if entry.name != book.title or entry.place:
            stem = f"{clip(stem, 68)} · {clip(book.title, 24)}"
        label, number = stem, 1
        while label in taken:
            number += 1
            label = f"{stem} ({number})"
        taken.add(label)
        yield Article(book, entry, credit, label)


def _gathered(found: Iterable[Entry], book: Book) -> Iterator[Entry]:
    """A Lantern may be a row under Light and another under Items. One answer gives both."""
    namesakes: dict[object, list[Entry]] = {}
    for entry in found:
        game = [name for name in entry.place if name in book.games.values()]
        if entry.kind == "rule" and entry.place[-1:] == (entry.name,):
            continue  # Its section answers to that name already.
        gathers = entry.kind in ("row", "rule") and "examples" not in " ".join(entry.place)
        key = (*game, *name_words(entry.name)) if gathers else entry
        namesakes.setdefault(key, []).append(entry)
    for first, *others in namesakes.values():
        if not others:
            yield first
            continue
        parts = [first, *others]
        sections = [part.place[-1] if part.place else book.title for part in parts]
        lines = []
        for at, part in enumerate(parts):
            new_section = len(set(sections)) > 1 and sections[at] not in sections[:at]
            lines += ["", *[f"**{sections[at]}**"] * new_section, *part.lines]
        outer = first.place[:-1] if len({part.place[:-1] for part in parts}) == 1 else ()
        place = (*outer, ", ".join(dict.fromkeys(sections)))
        searched = "\n".join(part.searched for part in parts)
        yield Entry("row", min((p.name for p in parts), key=len), place, lines[1:], searched)


def _credit(whole: markdown.Section) -> str:
    """The sentences of the book's opening that say whose game it is."""
    opening = (b.lines for b in whole.blocks if isinstance(b, markdown.Paragraph))
    sentences = (s for lines in opening for line in lines for s in _SENTENCE_END.split(line))
    return clip(" ".join(filter(_CREDIT.search, map(markdown.bare, sentences))), 300)
