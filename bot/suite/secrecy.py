"""Changing what is hidden from someone changes nothing that they get.

Presenters and computer players see only views and events, so those are all that need checking.
"""

import ast
import sys
from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from bot.suite.random_play import RANDOM_MOVES, play_at_random
from rules.core import AnyGame, Event, Refusal, SeededDice, Step

OPENING = 10
"""Each of the first moves is checked, and after them one in six."""


def check_secrets(game: AnyGame, seeds: Iterable[int | str] = range(3)) -> None:
    if not game.has_secrets:
        private = _events_given_an_audience(game)
        assert not private, f"{min(private)} can be private, but the game has no has_secrets"
    watcher = _Watcher(game)
    for seed in seeds:
        watcher.moves = 0
        play_at_random(game, seed, watcher)
    assert watcher.disguises or not game.has_secrets, (
        "the game has secrets, but `disguised` never changes what any seat sees"
    )


def _events_given_an_audience(game: AnyGame) -> set[str]:
    """Read from the source, since random play never sends what `choices` leaves out."""
    own = game.formats.events.json_schema().get("$defs", {})
    return {
        name
        for file in Path(str(files(game.book))).rglob("*.py")
        for call in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(call, ast.Call) and any(word.arg == "audience" for word in call.keywords)
        if (name := ast.unparse(call.func).rpartition(".")[2]) in own
    }


class _Watcher:
    def __init__(self, game: AnyGame) -> None:
        self.game, self.whim = game, SeededDice("secrecy")
        self.moves = self.disguises = 0

    def __call__(self, state: Any, events: Sequence[Event], seats: int) -> None:
        game = self.game
        if not game.has_secrets:
            private = [event for event in events if event.audience is not None]
            assert not private, f"{private[0]!r} is private, but the game has no has_secrets"
            return
        self.moves += 1
        if self.moves > RANDOM_MOVES or (self.moves > OPENING and self.whim.d6() > 1):
            return
        owner = self.whim.pick(range(seats))
        for reader in (None, self.whim.pick(range(seats))):
            twin = game.disguised(self._copy(state), reader, self.whim)
            assert self._seen(twin, reader) == self._seen(state, reader), (
                f"the view of {_called(reader)} holds something that is hidden from them"
            )
            self.disguises += self._seen(twin, owner) != self._seen(state, owner)
            self._compare_moves(state, twin, reader)

    def _compare_moves(self, state: Any, twin: Any, reader: int | None) -> None:
        """A move that leaves the two looking alike must also have been told alike."""
        if not (waiting := self.game.waiting_on(state)):
            return
        seat = self.whim.pick(waiting)
        choices = self.game.choices(self.game.view(state, seat))
        action, seed = self.whim.pick(choices), self.whim.roll(sys.maxsize)
        step = self._played(state, seat, action, seed)
        rivals = [self._played(twin, seat, action, seed)]
        if step and seat != reader and any(event.audience for event in step.events):
            # The action itself may be the secret.
            alike = [choice for choice in choices if choice.kind == action.kind]
            rivals.append(self._played(state, seat, self.whim.pick(alike), seed))
        for other in rivals:
            if step is None or other is None or step.reveals or other.reveals:
                continue
            if self._seen(step.state, reader) == self._seen(other.state, reader):
                assert _heard(step, reader) == _heard(other, reader), (
                    f"the events of {action!r} tell {_called(reader)} something that is hidden"
                )

    def _played(self, state: Any, seat: int, action: Any, seed: int) -> Step[Any, Any] | None:
        try:
            return self.game.apply(self._copy(state), seat, action, SeededDice(seed))
        except Refusal:
            return None

    def _seen(self, state: Any, reader: int | None) -> Any:
        return _contents(self.game.view(state, reader)), list(self.game.waiting_on(state))

    def _copy(self, state: Any) -> Any:
        return self.game.formats.state.validate_json(self.game.formats.state.dump_json(state))


def _contents(value: Any) -> Any:
    """All that it really holds. Dumping would leave out what a subclass adds."""
    if isinstance(value, BaseModel):
        return {name: _contents(getattr(value, name)) for name in type(value).model_fields}
    if isinstance(value, dict):
        return {key: _contents(item) for key, item in value.items()}
    return [_contents(item) for item in value] if isinstance(value, list | tuple) else value


def _heard(step: Step[Any, Any], reader: int | None) -> list[Event]:
    return [event for event in step.events if event.audience is None or reader in event.audience]


def _called(reader: int | None) -> str:
    return "an onlooker" if reader is None else f"seat {reader}"
