"""Autocomplete for typed orders. It offers only orders that would be accepted."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice

from bot.kit.text import clip, length, tidy
from rules.board import Names, tidy_order
from rules.core import Refusal
from rules.core.typed import name_key, name_words

_MOST_CHOICES = 25
_MOST_TRIES = 80
_MOST_NOTES = 3
_MOST_NAMES = 3
_LONGEST_CHOICE = 100


def complete(
    typed: str,
    orders: Iterable[str],
    vocabulary: Sequence[str],
    weigh: Callable[[str], str],
    names: Names | None = None,
) -> list[tuple[str, str]]:
    """Pairs of label and text: what was typed, whole orders like it, and ways to go on.

    `weigh` gives an order's odds in a few words, or refuses it.
    """
    typed = tidy_order(without_odds(tidy(typed), weigh))
    if length(typed) > _LONGEST_CHOICE:
        return []
    readings = [typed, *islice(_numbered(typed, names or {}), _MOST_NAMES)]
    starts = [*map(name_words, readings)]
    alike = (order for order in orders if any(_begin(words, name_words(order)) for words in starts))
    onward = (_continuations(reading, vocabulary) for reading in readings)
    candidates = chain([typed], islice(alike, 15), *onward)

    offered: dict[str, str] = {}
    for order in islice(candidates, _MOST_TRIES):
        if order and order not in offered and length(order) <= _LONGEST_CHOICE:
            with suppress(Refusal):
                offered[order] = _label(order, weigh(order))
        if len(offered) == _MOST_CHOICES:
            break
    if typed and not offered:
        try:
            weigh(typed)
        except Refusal as refusal:
            offered[typed] = _label(typed, str(refusal))
    return [(label, order) for order, label in offered.items()]


def without_odds(text: str, weigh: Callable[[str], str] | None = None) -> str:
    """Drops a label's note, which stays in the box when a player picks a choice and types on.

    With `weigh`, only the very note that was offered is dropped, and never the player's own words.
    """
    if weigh is None:
        return re.sub(r" · [^;]*", "", text)
    done = 0
    for _ in range(_MOST_NOTES):
        if not 0 <= (done := text.find(" · ", done + 1)) < _LONGEST_CHOICE:
            break
        order = text[:done]
        try:
            label = _label(order, weigh(order))
        except Refusal as refusal:
            label = _label(order, str(refusal))
        if text.startswith(label):
            text = order + text[len(label) :]
    return text


def _label(order: str, note: str) -> str:
    return clip(tidy(f"{order} · {note}") if note else order, _LONGEST_CHOICE)


def _numbered(typed: str, names: Names) -> Iterable[str]:
    """An order that so far is the beginning of a name, with that model's number for the name."""
    if len(begun := name_key(typed)) > 2:
        yield from (f"{n}:" for n, name in names.items() if name_key(name).startswith(begun))


def _continuations(typed: str, vocabulary: Sequence[str]) -> Iterable[str]:
    cut = max(typed.rfind(";"), typed.rfind(":")) + 1
    head, last = typed[:cut], name_words(typed[cut:])
    yield from (f"{head} {c}".strip() for c in vocabulary if _begin(last, name_words(c)))
    if last:
        yield from (f"{typed}; {clause}" for clause in vocabulary)


def _begin(typed: Sequence[str], words: Sequence[str]) -> bool:
    """Whether the typed words come in that order among `words`. The last may be unfinished."""
    rest = iter(words)
    return all(word in rest for word in typed[:-1]) and all(
        any(word.startswith(last) for word in rest) for last in typed[-1:]
    )
