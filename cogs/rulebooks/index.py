"""Finds articles by name, by ruling number or by the words in them, however they are spelt."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from cogs.rulebooks.books import Article, Book, articles, key_of
from cogs.rulebooks.entries import RULING
from cogs.rulebooks.games import GameNames
from cogs.rulebooks.ranking import Fit, Ranking
from cogs.rulebooks.words import name_words, one_slip_from, words

_RULING_TYPED = re.compile(r"\W*(?:ruling\W*)?([a-z]{1,3})[\W_]*0*(\d{1,6})\W*")
_SECTION_CITED = re.compile(r"[Ss]ection (\d+)")

# How much of a question an article must speak of to be offered, and to outrank every other game.
_RELEVANT, _AN_ANSWER = 0.3, 0.45
_BY_NAME = Fit(score=1.9, covered=1)
_OWN_SECTION, _SHARED_BOOK, _SISTER_GAME = 1.15, 0.85, 0.6


class Index:
    def __init__(self, books: Iterable[Book]) -> None:
        shelf = list(books)
        self.games = GameNames(shelf)
        self.articles = [article for book in shelf for article in articles(book)]
        self.by_key = {article.key: article for article in self.articles}
        self.rulings = {a.entry.code: a for a in self.articles if a.entry.code}
        self._by_label = {article.label: article for article in self.articles}
        self._by_other_key = {key_of(label): a for a in self.articles for label in a.other_labels}
        self.ranking = Ranking(self.articles)
        self._favoured = {game: self._favours(shelf, game) for game in self.games.titles}
        self._run_together: dict[str, list[Article]] = defaultdict(list)
        for article in self.articles:
            self._add_names(article)

    def opened_by(self, key: str) -> Article | None:
        """The article that a button names, though the books may have changed since."""
        return self.by_key.get(key) or self._by_other_key.get(key)

    def search(self, query: str, *, only: str = "", playing: str = "") -> list[Article]:
        """The best first. `only` and `playing` are games' keys: one filters, the other favours."""
        return self._search(query, only, playing, unfinished=False)

    def suggest(self, typed: str, *, only: str = "", playing: str = "") -> list[Article]:
        """For autocomplete, where the text is unfinished."""
        if code := self.ruling_number(typed):
            return [ruling for number, ruling in self.rulings.items() if number.startswith(code)]
        series = self.series(typed.strip().upper().rstrip("-"))
        if series and len(typed.strip()) > 1:
            return series
        if words(typed):
            return self._search(typed, only, playing, unfinished=True)
        return self.contents(only or playing)

    def belongs_to(self, article: Article, game: str) -> bool:
        return article in self._favoured.get(game, ())

    def contents(self, game: str = "") -> list[Article]:
        """The opening and main sections of a game's book, or else the opening of every book."""
        top = [a for a in self.articles if a.entry.kind == "section" and not a.entry.place]
        own = [article for article in top if game in [*article.book.games, article.book.title]]
        return own or [article for article in top if article.label == article.book.title]

    def ruling_number(self, query: str) -> str | None:
        """TH-12 for th12 and the like, if a book has rulings with those letters."""
        typed = _RULING_TYPED.fullmatch(unicodedata.normalize("NFKC", query).lower())
        if typed and self.series(typed[1].upper()):
            return f"{typed[1].upper()}-{int(typed[2])}"
        return None

    def series(self, letters: str) -> list[Article]:
        return [ruling for code, ruling in self.rulings.items() if code.startswith(f"{letters}-")]

    def cited_by(self, article: Article) -> list[Article]:
        codes = dict.fromkeys(RULING.findall("\n".join(article.entry.lines)))
        return [self.rulings[code] for code in codes if self.rulings.get(code, article) != article]

    def related(self, article: Article) -> list[Article]:
        """Where a reader may go next: up to the section, down to its parts, or to what cites it."""
        entry = article.entry
        path = () if article.label == article.book.title else (*entry.place, entry.name)
        holders = [*entry.place[-1:], *"".join(entry.place[-1:]).split(", ")]
        outer = entry.place[:-1]
        cited = _SECTION_CITED.findall("\n".join(entry.lines))
        found = []
        for other in (a for a in self.articles if a.book is article.book and a is not article):
            section = other.entry.kind == "section"
            within = other.entry.place[: len(outer)] == outer
            holds_it = within and other.entry.name in holders
            is_part = entry.kind == "section" and other.entry.place == path
            cites_it = entry.code and entry.code in RULING.findall(other.entry.searched)
            if cites_it or (section and (holds_it or is_part or other.entry.number in cited)):
                found.append(other)
        return found

    def _search(self, query: str, only: str, playing: str, *, unfinished: bool) -> list[Article]:
        if picked := self._by_label.get(query.strip()):
            return [picked]
        if code := self.ruling_number(query):
            return [self.rulings[code]] if code in self.rulings else []
        named, rest = self.games.named_in(query)
        game = only or named or playing
        if playing in self._favoured and game in self._favoured:
            # "Mordheim" in a game of The Lost Chest still means that scenario.
            shared = self.games.titles[game] == game
            same = self._favoured[game].keys() == self._favoured[playing].keys()
            game = playing if shared and same else game
        if named and not rest:
            own_name = self._run_together.get("".join(words(query)), [])
            return [*dict.fromkeys([*own_name, *self.contents(named)])]
        favoured = self._favoured.get(game, {})
        sought = self.ranking.sought(rest, unfinished=unfinished)
        fits = self.ranking.fits(sought, favoured)
        if not only:
            fits |= self.ranking.fits(sought, {*self.articles} - favoured.keys())
        fits = {article: fit for article, fit in fits.items() if fit.covered >= _RELEVANT}
        self._rules_before_their_rulings(fits)
        for article in self._called(rest, guess=not fits):
            if not only or article in favoured:
                # "Shield" is the item, and "Shields" the section on them.
                exact = 0.1 * (article.entry.name.lower() == rest.strip().lower())
                fit = fits.get(article, _BY_NAME)
                by_words = fit.covered > 0.99 and not rest[-1:].isdecimal()
                fits[article] = Fit(fit.score + exact, 1) if by_words else _BY_NAME

        def standing(article: Article) -> tuple[bool, float]:
            fit = fits[article]
            answers = article in favoured and fit.covered >= _AN_ANSWER
            return answers, fit.score * favoured.get(article, _SISTER_GAME)

        return sorted(fits, key=standing, reverse=True)

    def _rules_before_their_rulings(self, fits: dict[Article, Fit]) -> None:
        """A ruling settles a detail. A short rule that cites it is shown with it, and says more."""
        for article, fit in fits.items():
            if not article.entry.code and not article.entry.case and article.entry.is_brief:
                cited = [fits[ruling] for ruling in self.cited_by(article) if ruling in fits]
                scores = [other.score + 0.01 for other in cited if other.covered <= fit.covered]
                fits[article] = Fit(max([fit.score, *scores]), fit.covered)

    def _called(self, query: str, *, guess: bool) -> list[Article]:
        """Those with just this name, wherever its spaces fall."""
        whole = "".join(words(query))
        names = one_slip_from(whole, self._run_together.keys()) if guess else [whole]
        return [article for name in names for article in self._run_together.get(name, ())]

    def _favours(self, books: list[Book], game: str) -> dict[Article, float]:
        """How much each article of a game counts, and of the shared books that name it."""
        title = self.games.titles[game]
        own = [book for book in books if game in [*book.games, book.title]]
        sisters = {other for book in own if game in book.games for other in book.games.values()}
        found = {}
        for article in self.articles:
            if article.book in own:
                about = {other for other in sisters if _is_about(article, other)}
                found[article] = _OWN_SECTION if title in about else _SISTER_GAME if about else 1
            elif not article.book.games and title in article.book.text:
                found[article] = _SHARED_BOOK
        return found

    def _add_names(self, article: Article) -> None:
        entry = article.entry
        name = entry.name.removesuffix(" table")
        aliases = [] if entry.code else [entry.name, name, *name.split("/"), *name.split(", ")]
        for alias in dict.fromkeys([*aliases, *[f"section {entry.number}"] * bool(entry.number)]):
            self._run_together["".join(name_words(alias))].append(article)


def _is_about(article: Article, title: str) -> bool:
    """Where games share a book, each has a section, and rulings that go by its initials."""
    entry = article.entry
    initials = "".join(word[0] for word in title.split()[-2:])
    return title in (*entry.place, entry.name) or entry.code.startswith(f"{initials}-")
