"""Text as the index sees it, and the words that a misspelling may have meant."""

import re
import unicodedata
from collections.abc import Collection

from rapidfuzz import process
from rapidfuzz.distance import OSA

_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a about an and are can do doe for how i in is it of on or rule ruling "
        "the to what when where which who why with work happen my if",
    )
)
_PLURALS = (("ies", "y"), ("lves", "lf"), ("rves", "rf"), ("ches", "ch"), ("oes", "oe"), ("s", ""))


def words(text: str) -> list[str]:
    """In lower case and the singular, without accents or punctuation."""
    folded = unicodedata.normalize("NFKD", text).casefold()
    letters = re.sub("[\u0300-\u036f\u00ad\u200b-\u200f'’]", "", folded)
    return [_singular(word) for word in re.findall(r"[^\W_]+", letters)]


def name_words(name: str) -> list[str]:
    """Banshee (U) is named Banshee."""
    return words(re.sub(r" \(.*?\)", "", name))


def telling(found: list[str]) -> list[str]:
    """Without the words of a question, unless there is nothing else."""
    return [word for word in found if word not in _FILLER] or found


def readings(word: str, known: Collection[str]) -> dict[str, float]:
    """Known words that this one may stand for, each with how likely that is, up to 1."""
    if word.isdecimal():
        return {word: 1}
    found = {}
    if len(word) > 3:
        slips = 1 if len(word) < 6 else 2
        near = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=None)
        # A word that is spelt right is seldom a slip for another: "roll" is not "troll".
        trust = 0.35 if word in known else 0.95
        for other, distance, _ in near:
            # People seldom get the first letter wrong.
            found[other] = trust * (1 - (distance + (other[0] != word[0]) / 2) / len(word))
    for other in known:
        if other.startswith(word):
            found[other] = 0.6 + 0.3 * len(word) / len(other)
    stem = re.sub("(?<=...)(ing|ed|e)$", "", word)
    forms = [stem + ending for ending in ("", "e", "ed", "ing")]
    return found | {form: 0.9 for form in forms if form in known} | {word: 1}


def one_slip_from(word: str, known: Collection[str]) -> list[str]:
    near = process.extract(word, known, scorer=OSA.distance, score_cutoff=int(len(word) > 2))
    return [other for other, _, _ in near if word]


def _singular(word: str) -> str:
    for plural, singular in _PLURALS:
        if word.endswith(plural) and len(word) > 3 and not word.endswith("ss"):
            return word.removesuffix(plural) + singular
    return word
