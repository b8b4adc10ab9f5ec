"""Finds articles by name, by ruling number or by the words in them, however they are spelt."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from cogs.rulebooks.books import Article, Book, articles
from cogs.rulebooks.entries import RULING
from cogs.rulebooks.words import name_words, one_slip_from, readings, telling, words

_RULING_TYPED = re.compile(r"\W*(?:ruling\W*)?([a-z]{1,3})[\W_]*0*(\d{1,6})\W*")
_DEFINED = re.compile(r"(?<=[\w,:.] )\*\*(\w[^*]{,30})\*\*")
_SECTION_CITED = re.compile(r"[Ss]ection (\d+)")
_MOST_WORDS = 8

# What a word of the query is worth, by where in an article it is found.
_IN_NAME, _IN_BOLD, _IN_PLACE, _IN_TEXT = 1.0, 0.8, 0.55, 0.4
_WHOLE_NAME = 0.6
_GAME_IN_PLAY = 0.25
_GOOD_ENOUGH = 0.24
_KINDS = {"row": 0.04, "rule": 0.04, "section": 0.05, "table": 0.02, "ruling": 0}


class Index:
    def __init__(self, books: Iterable[Book]) -> None:
        self.articles = [article for book in books for article in articles(book)]
        self.by_key = {article.key: article for article in self.articles}
        self.rulings = {a.entry.code: a for a in self.articles if a.entry.code}
        self._by_label = {article.label: article for article in self.articles}
        self._titles = {key: title for a in self.articles for key, title in a.book.games.items()}
        self._names: dict[Article, list[str]] = {}
        self._run_together: dict[str, list[Article]] = defaultdict(list)
        self._postings: dict[str, dict[Article, float]] = defaultdict(dict)
        for article in self.articles:
            self._add(article)

    def search(self, query: str, *, only: str = "", playing: str = "") -> list[Article]:
        """The best first. `only` and `playing` are games' keys: one filters, the other favours."""
        if picked := self._by_label.get(query.strip()):
            return [picked]
        if code := self.ruling_number(query):
            return [self.rulings[code]] if code in self.rulings else []
        scores = self._scores(words(query))
        for article in self._run_together.get("".join(words(query)), ()):
            # "Shield" is the item, and "Shields" the section on them.
            scores[article] += 0.02 * (article.entry.name.lower() == query.strip().lower())
        ranked = [
            (score + _KINDS[article.entry.kind] + _favour(article, only or playing), article)
            for article, score in scores.items()
            if score >= _GOOD_ENOUGH and self._rules(article.book, only)
        ]
        return [article for _, article in sorted(ranked, key=lambda pair: -pair[0])]

    def suggest(self, typed: str, *, only: str = "", playing: str = "") -> list[Article]:
        """For autocomplete, where the text is unfinished."""
        if code := self.ruling_number(typed):
            return [ruling for number, ruling in self.rulings.items() if number.startswith(code)]
        series = self.series(typed.strip().upper().rstrip("-"))
        if series and len(typed.strip()) > 1:
            return series
        if words(typed):
            return self.search(typed, only=only, playing=playing)
        return self.contents(only or playing)

    def contents(self, game: str = "") -> list[Article]:
        """The opening and main sections of a game's book, or else the opening of every book."""
        top = [a for a in self.articles if a.entry.kind == "section" and not a.entry.place]
        own = [article for article in top if game in article.book.games]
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

    def _rules(self, book: Book, game: str) -> bool:
        """A shared book rules the games that it names."""
        if not game or book.games:
            return not game or game in book.games
        return game in self._titles and self._titles[game] in book.text

    def _add(self, article: Article) -> None:
        entry = article.entry
        name = entry.name.removeprefix(entry.code).removesuffix(" table")
        self._names[article] = name_words(name)
        aliases = [] if entry.code else [entry.name, name, *name.split("/"), *name.split(", ")]
        for alias in dict.fromkeys([*aliases, *[f"section {entry.number}"] * bool(entry.number)]):
            self._run_together["".join(name_words(alias))].append(article)
        # Of two articles that mention a word, the shorter is more to the point.
        in_text = _IN_TEXT - 0.05 * min(len(entry.searched) / 500, 1)
        worth = {
            word: in_text + 0.02 * min(times, 4)
            for word, times in Counter(words(entry.searched)).items()
        }
        places = [*entry.place, article.book.title, *article.book.games, entry.kind]
        worth |= dict.fromkeys(words(" ".join(places)), _IN_PLACE)
        if entry.kind in ("row", "rule", "section"):
            bold = words(" ".join(_DEFINED.findall(entry.searched)))
            worth |= dict.fromkeys(bold, _IN_BOLD - 0.05 * (entry.kind == "section"))
        # A ruling's name is the question that it settles, so the rule itself comes first.
        worth |= dict.fromkeys(words(entry.name), _IN_PLACE if entry.code else _IN_NAME)
        for word, value in worth.items():
            self._postings[word][article] = value

    def _scores(self, typed: list[str]) -> dict[Article, float]:
        asked = list(dict.fromkeys(telling(typed)))[:_MOST_WORDS]
        scores: dict[Article, float] = defaultdict(float)
        meant: dict[str, float] = {}
        for word in asked:
            best: dict[Article, float] = {}
            for reading, likelihood in readings(word, self._postings.keys()).items():
                meant[reading] = max(meant.get(reading, 0), likelihood)
                for article, worth in self._postings.get(reading, {}).items():
                    best[article] = max(best.get(article, 0), likelihood * worth)
            for article, value in best.items():
                scores[article] += value / len(asked)
        for article, score in scores.items():
            named = self._names[article]
            in_order = len(typed) > 1 and " ".join(typed) in " ".join(named)
            scores[article] = score * (
                1 + _WHOLE_NAME * max(_covered(named, meant), 0.9 * in_order)
            )
        whole = "".join(typed)
        found = any(score >= _GOOD_ENOUGH for score in scores.values())
        for name in [whole] if found else one_slip_from(whole, self._run_together.keys()):
            for article in self._run_together.get(name, ()):
                scores[article] = max(scores[article], _IN_NAME + _WHOLE_NAME - 0.1)
        return scores


def _covered(name: list[str], meant: dict[str, float]) -> float:
    return sum(meant.get(word, 0) for word in telling(name)) / max(len(telling(name)), 1)


def _favour(article: Article, game: str) -> float:
    """Where games share a book, the one in play has its own sections first."""
    if game not in article.book.games:
        return 0
    return _GAME_IN_PLAY + 0.05 * (article.book.games[game] in article.entry.place)
