"""Wakes matches when a reminder or deadline falls due, and stops their clocks during outages."""

import asyncio
from collections.abc import Awaitable, Callable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot import clock
from bot.errors import record_fault
from bot.storage.database import Database
from bot.storage.matches import Matches
from bot.storage.notes import Notes
from bot.storage.schema import notes
from bot.storage.shards import Shards

HEARTBEAT = 15 * clock.MINUTE
"""The longest sleep. After a crash, deadlines gain up to this much more than was lost."""
SLACK = 2 * clock.MINUTE


class Timekeeper:
    def __init__(
        self,
        database: Database,
        shards: Shards,
        attend: Callable[[int, int], Awaitable[None]],
    ) -> None:
        self._database = database
        self._matches = Matches(database, shards)
        self._attend = attend
        self._key = f"alive:{shards}"
        self._alive: int | None = None
        """When the bot was last known to be up. None until it has made up for being down."""
        self._alarm: asyncio.TimerHandle | None = None
        self._round: asyncio.Task[None] | None = None
        self._again = False
        self.connected = False

    def hurry(self) -> None:
        """Has a round now, or straight after the one under way."""
        if self._round is not None:
            self._again = True
            return
        if self._alarm is not None:
            self._alarm.cancel()
        self._round = asyncio.create_task(self._have_round())

    async def stop(self) -> None:
        was_connected, self.connected = self.connected, False
        if self._round is not None:
            self._round.cancel()
            await asyncio.wait([self._round])
        if self._alarm is not None:
            self._alarm.cancel()
        if was_connected and self._alive is not None:
            await self._beat(clock.now())

    async def _have_round(self) -> None:
        self._again = False
        now, due = clock.now(), None
        try:
            if self.connected:
                await self._beat(now)
                for match, channel in await self._matches.due_by(now):
                    await self._attend(match, channel)
                due = await self._matches.next_due(after=now)
        except Exception as error:
            record_fault(error, "keeping time")
            due = now + clock.MINUTE
        wake = min(due or now + HEARTBEAT, now + HEARTBEAT)
        self._round = None
        delay = 0 if self._again else max(0, wake - clock.now())
        self._alarm = asyncio.get_running_loop().call_later(delay, self.hurry)

    async def _beat(self, now: int) -> None:
        if self._alive is None:
            beats = await Notes(self._database).starting("alive:")
            # With shard settings that are new, the latest beat of any process is the best guess.
            down_since = int(beats.get(self._key) or max(map(int, beats.values()), default=now))
        else:
            # A long silence means that Discord was out of reach, or that the machine slept.
            down_since = self._alive if now - self._alive > HEARTBEAT + SLACK else now

        async def work(connection: AsyncConnection) -> None:
            if down_since < now:
                await self._matches.stop_the_clocks(connection, down_since, now)
            await connection.execute(self._database.upsert(notes, key=self._key, value=str(now)))

        await self._database.write(work)
        self._alive = now
