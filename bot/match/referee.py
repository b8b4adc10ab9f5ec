"""Load, apply, word, save; and only then speak."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TypeVar
from weakref import WeakValueDictionary

from bot import clock
from bot.delivery.letter import Letter
from bot.match import ending, lobby, moves, posts, timers
from bot.match.record import Match
from bot.match.sitting import Caller, Sitting
from bot.presenter import AnyPresenter
from bot.storage.matches import Conflict, Matches
from rules.core import Model, Refusal

T = TypeVar("T")
Dispatch = Callable[[Sequence[Letter]], None]

NO_MATCH = "There is no match in this channel. /help shows how to start one."
TRIES = 3


class Referee:
    def __init__(
        self, matches: Matches, presenters: Mapping[str, AnyPresenter], hurry: Callable[[], None]
    ) -> None:
        self._matches = matches
        self._presenters = presenters
        self._hurry = hurry
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def look(self, channel: int, match_id: int | None = None) -> Sitting:
        """A match in that channel, or its latest. Nothing done to the sitting is saved."""
        if match_id is None:
            match = await self._matches.latest_in(channel)
        else:
            match = await self._matches.by_id(match_id)
        if match is None or match.channel != channel:
            raise Refusal(NO_MATCH)
        return self._sitting(match)

    async def sit(
        self,
        channel: int,
        match_id: int | None,
        work: Callable[[Sitting], Awaitable[T]],
        dispatch: Dispatch | None,
    ) -> T:
        """Runs `work` on the match, one at a time in each channel. If it raises, nothing is saved.

        With no `dispatch`, the match belongs to another process: nothing is played on or said
        until that process next attends to it.
        """
        async with self._locks.setdefault(channel, asyncio.Lock()):
            for _ in range(TRIES):
                sitting = await self.look(channel, match_id)
                result = await work(sitting)
                try:
                    await self._conclude(sitting, dispatch)
                except Conflict:
                    continue
                return result
        raise Refusal("The match is busy, and nothing has changed. Try again in a moment.")

    async def open(
        self,
        presenter: AnyPresenter,
        place: tuple[int, int],
        caller: Caller,
        options: Model,
        hours: int,
        dispatch: Dispatch,
    ) -> None:
        guild, channel = place
        sitting = self._sitting(
            lobby.new_match(presenter, guild, channel, caller, hours, clock.now())
        )
        lobby.open_lobby(sitting, caller, options)
        async with self._locks.setdefault(channel, asyncio.Lock()):
            try:
                await self._conclude(sitting, dispatch)
            except Conflict:
                raise Refusal(
                    "This channel already has a match. Start yours in a thread, which can hold "
                    "one of its own, or see this one with /match status."
                ) from None

    def _sitting(self, match: Match) -> Sitting:
        if match.game not in self._presenters:
            raise Refusal("This match is of a game that this release of Gamewarden does not have.")
        return Sitting(self._presenters[match.game], match, self._matches, clock.now())

    async def _conclude(self, sitting: Sitting, dispatch: Dispatch | None) -> None:
        if not sitting.changed:
            return
        match = sitting.match
        if dispatch:
            moves.play_on(sitting)
        timers.wind(sitting)
        if sitting.change.finished:
            match.touched = sitting.now
            if match.status == "over":
                await ending.post_chronicle(sitting)
        elif dispatch and (sitting.asking or sitting.ticking):
            _post_open_question(sitting)
        sitting.stored_state()
        await self._matches.save(sitting.change)
        if dispatch:
            dispatch(sitting.change.letters)
            if match.due is not None and match.due <= sitting.now:
                self._hurry()


def _post_open_question(sitting: Sitting) -> None:
    match sitting.match.status:
        case "lobby":
            sitting.send("ask" if sitting.asking else "tick", lobby.lobby_card(sitting))
        case "running":
            posts.post_question(sitting)
        case "paused" if sitting.asking:
            sitting.send("ask", posts.pause_card(sitting))
