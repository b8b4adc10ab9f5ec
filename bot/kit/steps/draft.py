"""Something being built from buttons and menus, one question at a time.

Nothing is stored. The answers so far ride in each control, and a game's builder is ordinary code
that is run again from the top at every press: `choose` hands back the next answer, or stops the
builder with the question to ask.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.kit.pictures import Picture
from bot.kit.text import listed, plain
from rules.core import Refusal

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")


@dataclass(frozen=True)
class Pick(Generic[T_co]):
    key: str | int
    """Short letters or digits, unique in its question. It rides in every later control."""
    label: str
    value: T_co
    note: str | Callable[[], str] | None = None
    """A second line in a menu. A costly one is a function, called only if the question is asked."""
    button: bool = False
    """Always a button, even beside a menu, as "No shot" should be."""


class Unanswered(Exception):
    def __init__(
        self, prompt: str, picks: Sequence[Pick[object]], several: tuple[int, int] | None = None
    ) -> None:
        super().__init__(prompt)
        self.prompt = prompt
        self.picks: Sequence[Pick[object]] = [
            replace(p, note=p.note()) if callable(p.note) else p for p in picks
        ]
        self.several = several


class Draft:
    def __init__(self, answers: Sequence[str]) -> None:
        self._given = answers
        self.answers: list[str] = []
        """Those used so far. One that no longer fits is dropped, with all that follow it."""
        self.lines: list[str] = []
        """Markdown above the next question. It lists the answers, and a builder may add to it."""
        self.picture: Picture | None = None
        """Shown with the next question, in place of the usual picture."""

    def choose(self, prompt: str, picks: Sequence[Pick[T]]) -> T:
        """A choice of one is made without asking."""
        if not picks:
            raise Refusal(f"{prompt} There is nothing to choose from just now.")
        if len(picks) == 1:
            return picks[0].value
        answer = self._next()
        for pick in picks:
            if str(pick.key) == answer:
                self._accept(prompt, answer, [pick])
                return pick.value
        raise Unanswered(prompt, picks)

    def choose_several(
        self, prompt: str, picks: Sequence[Pick[T]], most: int | None = None
    ) -> list[T]:
        """One or more, from one menu, in the order listed. The answer takes a bit for each pick."""
        if len(picks) < 2:
            return [self.choose(prompt, picks)]
        most = min(most or len(picks), len(picks))
        answer = self._next()
        bits = int(answer, 16) if answer and set(answer) <= set("0123456789abcdef") else 0
        chosen = [pick for index, pick in enumerate(picks) if bits >> index & 1]
        if not 1 <= len(chosen) <= most:
            raise Unanswered(prompt, picks, (1, most))
        self._accept(prompt, answer, chosen)
        return [pick.value for pick in chosen]

    def _next(self) -> str:
        return self._given[len(self.answers)] if len(self.answers) < len(self._given) else ""

    def _accept(self, prompt: str, answer: str, chosen: Sequence[Pick[object]]) -> None:
        self.answers.append(answer)
        self.lines.append(f"✓ {plain(prompt)} {plain(listed(pick.label for pick in chosen))}")


def several_as_answer(places: Sequence[str]) -> str:
    """What a menu of several sends back, as one answer."""
    known = {str(place): 1 << place for place in range(125)}
    return f"{sum(known.get(place, 0) for place in set(places)):x}"
