"""Which game a player means, in the `game` option or in the question itself."""

from collections.abc import Iterable

from rapidfuzz import process, utils

from cogs.rulebooks import synonyms
from cogs.rulebooks.books import Book
from cogs.rulebooks.words import spelt


class GameNames:
    """A name gives a game's key, or the title of a book that several games share."""

    def __init__(self, books: Iterable[Book]) -> None:
        self.titles: dict[str, str] = {}
        self._unmistakable: dict[str, str] = {}
        self._loose: dict[str, str] = {}
        for book in books:
            self.titles |= book.games
            if len(book.games) > 1 and book.title not in book.games.values():
                self.titles[book.title] = book.title
                proper = [word for word in book.title.split()[1:] if word.istitle()]
                self._unmistakable |= {_plain(name): book.title for name in [book.title, *proper]}
            for key, title in book.games.items():
                nicknames = synonyms.GAMES.get(key, "").split(", ")
                self._loose |= {_plain(name): key for name in [key, *nicknames] if name}
                # "Arena Battle" is called Arena, but a chest or a pit may be just that.
                short = [key] if _plain(title).replace(" ", "").startswith(key) else []
                long = [
                    name for name in nicknames if " " in name and name.split()[-1] in title.lower()
                ]
                self._unmistakable |= {_plain(name): key for name in [title, *short, *long]}

    def meant(self, typed: str) -> str:
        """However it is spelt; or else nothing."""
        names = self._unmistakable | self._loose
        if _plain(typed) in names:
            return names[_plain(typed)]
        spelt_out = [name for name in names if len(name) > 3]
        best = process.extractOne(
            typed, spelt_out, processor=utils.default_process, score_cutoff=75
        )
        return names[best[0]] if best else ""

    def named_in(self, question: str) -> tuple[str, str]:
        """The game that a question names, if any, and the rest of the question."""
        padded = f" {' '.join(spelt(question))} "
        for name in sorted(self._unmistakable, key=len, reverse=True):
            if f" {name} " in padded:
                return self._unmistakable[name], padded.replace(f" {name} ", " ").strip()
        return "", question


def _plain(name: str) -> str:
    return " ".join(spelt(name)).removeprefix("the ")
