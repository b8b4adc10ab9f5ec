"""How well each article answers a question.

A rare word counts for more than a common one, and a word in a name for more than one in the text.
Words that meet in one sentence count again, and so does naming the whole of an article.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import filterfalse, pairwise
from math import log, pow

from cogs.rulebooks.books import Article
from cogs.rulebooks.words import key, keys, readings, spelt, stem, telling, terms

_DEFINED = re.compile(r"(?<=[\w,:.] )\*\*(\w[^*]{,30})\*\*")
_TYPED = re.compile(r"`(\w+)`")
_SENTENCES = re.compile(r"\n|(?<=[.!?]) +")
_VAGUE = {
    "bonus",
    "distanc",
    "effect",
    "far",
    "modifi",
    "penalti",
    "roll",
    "sequenc",
    "size",
    "tabl",
    "test",
}
"""Stems that say what sort of answer is wanted, and not what about."""
_MOST_WORDS = 8
_MOST_READ = 60

# What a word of the question is worth, by where in an article it is found.
_IN_NAME, _IN_HALF, _IN_BOLD, _IN_GAP, _IN_PLACE, _IN_TEXT = 1.0, 0.95, 0.85, 0.55, 0.55, 0.45
_ONE_SENTENCE, _SIDE_BY_SIDE, _WHOLE_NAME = 0.3, 0.15, 0.7
_KINDS = {"section": 1.02, "rule": 1.0, "row": 1.0, "table": 0.85, "ruling": 0.8}
_PARTLY = 1.5
"""How fast a name loses its worth as more of the question goes unanswered."""
_VAGUE_WORD = 0.2
_CASE, _BACKGROUND = 0.85, 0.5


@dataclass(frozen=True)
class Sought:
    """One word or phrase of a question."""

    readings: dict[str, float]
    share: float
    """Its part of the whole question, which is 1."""

    def among(self, found: Collection[str]) -> float:
        return max(map(self.readings.__getitem__, self.readings.keys() & found), default=0)


@dataclass(frozen=True)
class Fit:
    score: float
    covered: float
    """How much of the question the article speaks of at all, up to 1."""


class Ranking:
    def __init__(self, articles: Iterable[Article]) -> None:
        self._known: dict[str, str] = {}
        self._names: dict[Article, list[tuple[list[str], float]]] = {}
        self._sentences: dict[Article, list[list[str]]] = {}
        self._postings: dict[str, dict[Article, float]] = defaultdict(dict)
        for article in articles:
            self._add(article)

    def sought(self, question: str, *, unfinished: bool = False) -> list[Sought]:
        typed = terms(question)
        asked = list(dict.fromkeys(telling(typed)))[:_MOST_WORDS]
        meant = [readings(t, self._known, unfinished=unfinished and t == typed[-1]) for t in asked]
        weights = [
            self._rarity(each) * (_VAGUE_WORD if _VAGUE & each.keys() else 1) for each in meant
        ]
        return [Sought(each, w / sum(weights)) for each, w in zip(meant, weights, strict=True)]

    def fits(self, sought: Sequence[Sought], among: Collection[Article]) -> dict[Article, Fit]:
        scores: dict[Article, float] = defaultdict(float)
        covered: dict[Article, float] = defaultdict(float)
        for word in sought:
            best: dict[Article, tuple[float, float]] = {}
            for reading, likelihood in word.readings.items():
                for article, worth in self._postings.get(reading, {}).items():
                    if article in among and likelihood * worth > best.get(article, (0, 0))[0]:
                        best[article] = likelihood * worth, likelihood
            for article, (value, likelihood) in best.items():
                scores[article] += value * word.share
                covered[article] += likelihood * word.share
        return {
            article: Fit(
                self._read(article, sought, scores[article], covered[article]), covered[article]
            )
            for article in nlargest(_MOST_READ, scores, key=scores.__getitem__)
        }

    def _read(
        self, article: Article, sought: Sequence[Sought], score: float, covered: float
    ) -> float:
        named = (worth * _naming(sought, name) for name, worth in self._names[article])
        score += _WHOLE_NAME * max(named) * pow(covered, _PARTLY)
        wanted = {reading for word in sought for reading in word.readings}
        sentences = filterfalse(wanted.isdisjoint, self._sentences[article])
        score += max((closeness(sought, sentence) for sentence in sentences), default=0)
        entry = article.entry
        if entry.background and not any(w.among(keys(entry.background)) for w in sought):
            score *= _BACKGROUND
        return score * (
            _CASE if entry.case else _KINDS["rule" if entry.is_house_rule else entry.kind]
        )

    def _rarity(self, meant: dict[str, float]) -> float:
        """A word that no book has counts as a fairly rare one that was not found."""
        holders = max(len(self._postings.get(reading, ())) for reading in meant)
        return log(1 + len(self._names) / (holders + 8 if holders else 40))

    def _add(self, article: Article) -> None:
        entry = article.entry
        name = re.sub(r" \(.*?\)", "", entry.name.removeprefix(entry.code).removesuffix(" table"))
        # A ruling is named for the gap that it fills, and not for what it rules.
        is_gap = bool(entry.code) and not entry.is_house_rule
        in_name = _IN_GAP if is_gap or entry.case else _IN_NAME
        halves = re.split(" and | or |; ", name) if in_name == _IN_NAME else []
        defined = [] if is_gap else _DEFINED.findall(entry.searched)
        defined += _TYPED.findall(entry.searched) if entry.kind == "rule" else []
        self._names[article] = [
            ([key(term) for term in telling(terms(each))], worth**2)
            for each, worth in [
                (name, in_name),
                *((half, _IN_HALF) for half in halves),
                *((term, _IN_BOLD) for term in defined),
            ]
        ]
        sentences = [keys(sentence) for sentence in [name, *_SENTENCES.split(entry.searched)]]
        self._sentences[article] = sentences
        counts = Counter(word for sentence in sentences for word in sentence)
        # Of two articles that mention a word, the shorter is more to the point.
        usual = 0.3 + counts.total() / 150
        worth = {word: _IN_TEXT * (0.5 + 0.7 * n / (n + usual)) for word, n in counts.items()}
        places = " ".join([*entry.place, entry.kind])
        worth |= dict.fromkeys(keys(places), _IN_PLACE)
        worth |= dict.fromkeys(keys(" ".join(defined)), _IN_BOLD)
        worth |= dict.fromkeys(keys(entry.name), in_name)
        for word, value in worth.items():
            self._postings[word][article] = value
        self._known |= {word: stem(word) for word in spelt(f"{entry.name} {entry.searched}")}


def _naming(sought: Sequence[Sought], name: Sequence[str]) -> float:
    """1 if the question has the whole name, and much less for a part of it."""
    said = sum(max(word.readings.get(part, 0) for word in sought) for part in name)
    return (said / max(len(name), 1)) ** 2


def closeness(sought: Sequence[Sought], sentence: Sequence[str]) -> float:
    """More for each word of the question in this sentence, and for neighbours that stay close."""
    held = set(sentence)
    likely = [word.among(held) for word in sought]
    score = _ONE_SENTENCE * sum(each * w.share for each, w in zip(likely, sought, strict=True))
    if sum(map(bool, likely)) > 1:
        spots = [[at for at, each in enumerate(sentence) if each in w.readings] for w in sought]
        close = [any(0 < b - a <= 2 for a in one for b in other) for one, other in pairwise(spots)]
        score += _SIDE_BY_SIDE * sum(close) / len(close)
    return score
