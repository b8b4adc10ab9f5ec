"""Wakes matches when a reminder or deadline falls due, and stops their clocks during outages."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import suppress

from sqlalchemy.exc import SQLAlchemyError

from bot import clock
from bot.app.uptime import Uptime
from bot.errors import record_fault
from bot.storage.clocks import Clocks
from bot.storage.database import Database
from bot.storage.matches import Matches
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
        games: Collection[str] | None = None,
    ) -> None:
        """With `games`, the matches of any others are left untouched."""
        self._matches = Matches(database, shards)
        self._clocks = Clocks(database, shards, games)
        self._uptime = Uptime(database, shards, games)
        self._attend = attend
        self._alarm: asyncio.TimerHandle | None = None
        self._wake: int | None = None
        self._round: asyncio.Task[None] | None = None
        self._again = False
        self._connected = False

    @property
    def connected(self) -> bool:
        return self._connected

    @connected.setter
    def connected(self, connected: bool) -> None:
        if self._connected and not connected:
            self._uptime.cut_off()
        self._connected = connected

    def hurry(self) -> None:
        """Has a round now, or straight after the one under way."""
        if self._round is not None:
            self._again = True
            return
        if self._alarm is not None:
            self._alarm.cancel()
        self._round = asyncio.create_task(self._have_round())

    async def stop(self) -> None:
        self.connected = False
        if self._round is not None:
            self._round.cancel()
            await asyncio.wait([self._round])
        if self._alarm is not None:
            self._alarm.cancel()
        await self._uptime.sign_off(clock.now(), self._wake)

    async def _have_round(self) -> None:
        self._again = False
        now, due = clock.now(), None
        try:
            if self.connected:
                await self._uptime.beat(now, self._wake, HEARTBEAT + SLACK)
                self._wake = None
                places = iter(await self._clocks.due_by(now))
                async with asyncio.TaskGroup() as attendants:
                    for _ in range(AT_A_TIME):
                        attendants.create_task(self._attend_to(places))
                due = await self._clocks.next_due(after=now)
        except Exception as error:
            record_fault(error, "keeping time")
            due = now + clock.MINUTE
        wake = min(due or now + HEARTBEAT, now + HEARTBEAT)
        self._round = None
        delay = 0 if self._again else max(0, wake - clock.now())
        self._wake = clock.now() + delay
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
