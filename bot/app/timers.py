"""Wakes matches when a reminder or deadline falls due, and stops their clocks during outages."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from bot import clock
from bot.errors import record_fault
from bot.storage.database import Database, upsert
from bot.storage.matches import Matches
from bot.storage.notes import Notes
from bot.storage.schema import notes
from bot.storage.shards import Shards

HEARTBEAT = 15 * clock.MINUTE
"""The longest sleep. After a crash, deadlines gain up to this much more than was lost."""
SLACK = 2 * clock.MINUTE
AFTER_A_FAULT = 15 * clock.MINUTE
AT_A_TIME = 8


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
                places = iter(await self._matches.due_by(now))
                async with asyncio.TaskGroup() as attendants:
                    for _ in range(AT_A_TIME):
                        attendants.create_task(self._attend_to(places))
                due = await self._matches.next_due(after=now)
        except Exception as error:
            record_fault(error, "keeping time")
            due = now + clock.MINUTE
        wake = min(due or now + HEARTBEAT, now + HEARTBEAT)
        self._round = None
        delay = 0 if self._again else max(0, wake - clock.now())
        self._alarm = asyncio.get_running_loop().call_later(delay, self.hurry)

    async def _attend_to(self, places: Iterator[tuple[int, int]]) -> None:
        for match, channel in places:
            try:
                await self._attend(match, channel)
            except Exception as error:
                record_fault(error, f"attending to match {match}")
                # If the database is at fault this fails too, and the next round tries again.
                with suppress(SQLAlchemyError, OSError):
                    await self._matches.postpone(match, clock.now() + AFTER_A_FAULT)

    async def _beat(self, now: int) -> None:
        if self._alive is None:
            beats = await Notes(self._database).starting("alive:")
            # With shard settings that are new, the latest beat of any process is the best guess.
            down_since = int(beats.get(self._key) or max(map(int, beats.values()), default=now))
        else:
            # A long silence means that Discord was out of reach, or that the machine slept.
            down_since = self._alive if now - self._alive > HEARTBEAT + SLACK else now

        def work(connection: Connection) -> None:
            if down_since < now:
                self._matches.stop_the_clocks(connection, down_since, now)
            upsert(connection, notes, key=self._key, value=str(now))

        await self._database.write(work)
        self._alive = now
