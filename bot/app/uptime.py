"""Notes that the bot is alive, so that time in which it was not counts against no match."""

import json
import time
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection

from bot import clock
from bot.storage.clocks import Clocks
from bot.storage.database import Database, upsert
from bot.storage.notes import Notes
from bot.storage.schema import notes
from bot.storage.shards import Shards

JITTER = clock.MINUTE
"""A busy bot may wake this late, and a clock drift this far, without it being an outage."""


@dataclass(frozen=True)
class _Beat:
    at: int
    steady: float
    """On the monotonic clock, which nobody sets, and which stands still in a system's sleep."""


class Uptime:
    def __init__(self, database: Database, shards: Shards, games: Collection[str] | None) -> None:
        self._database, self._shards, self._games = database, shards, games
        self._clocks = Clocks(database, shards, games)
        self._last: _Beat | None = None
        self._cut_off: int | None = None

    def cut_off(self) -> None:
        """From now until the next beat, some players cannot be heard."""
        self._cut_off = self._cut_off or clock.now()

    async def beat(self, now: int, expected: int | None, longest_sleep: int) -> None:
        """`expected` is when the timekeeper meant to wake, at the latest."""
        beat = _Beat(now, time.monotonic())
        if self._last is None:
            beats = await Notes(self._database).starting("alive:")
            # With shard settings that are new, the latest beat of any process is the best guess.
            alive = int(beats.get(self._key) or max(map(int, beats.values()), default=now))
            lost, resting = now - alive, await self._resting(min(alive, now))
        else:
            lost, resting = self._lost(self._last, beat, expected), None
        cut_off = self._cut_off

        def work(connection: Connection) -> None:
            if lost > 0:
                self._clocks.stop(connection, now - lost, now)
            elif lost < 0:
                self._clocks.turn_back(connection, -lost, now, longest_sleep)
            if resting is not None:
                self._wake_games(connection, resting, now - max(lost, 0))
            upsert(connection, notes, key=self._key, value=str(now))

        await self._database.write(work)
        self._last = beat
        if self._cut_off == cut_off:
            self._cut_off = None

    async def sign_off(self, now: int, expected: int | None) -> None:
        """The next start makes up for all the time since."""
        if self._last is not None:
            # Never before the last beat, or the next start would miss a clock set back since.
            alive = max(self._last.at, min(now, expected or now, self._cut_off or now))
            await Notes(self._database).put(self._key, str(alive))

    @property
    def _key(self) -> str:
        return f"alive:{self._shards}"

    def _lost(self, last: _Beat, beat: _Beat, expected: int | None) -> int:
        """Seconds in which nobody could play. Below zero, the clock was set back that far."""
        stepped = round((beat.at - last.at) - (beat.steady - last.steady))
        if stepped < -JITTER:
            return stepped
        unnoticed = max(stepped, beat.at - (expected or beat.at))
        return max(unnoticed if unnoticed > JITTER else 0, beat.at - (self._cut_off or beat.at))

    async def _resting(self, since: int) -> dict[str, int] | None:
        """When each game that has live matches, and is or was not loaded, was last loaded."""
        if self._games is None:
            return None
        noted = json.loads(await Notes(self._database).get(f"resting:{self._shards}") or "{}")
        unloaded = await Clocks(self._database, self._shards).games_in_play() - {*self._games}
        return dict.fromkeys(unloaded, since) | dict(noted)

    def _wake_games(self, connection: Connection, resting: dict[str, int], down_since: int) -> None:
        """A game that was not loaded has been down for all that time."""
        still = {game: since for game, since in resting.items() if game not in (self._games or ())}
        for game in resting.keys() - still.keys():
            rested = down_since - resting[game]
            Clocks(self._database, self._shards, [game]).move_on(connection, rested)
        upsert(connection, notes, key=f"resting:{self._shards}", value=json.dumps(still))
