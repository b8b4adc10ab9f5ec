"""Erases finished matches once they are as old as the operator allows."""

import asyncio
import logging

from bot import clock
from bot.errors import record_fault
from bot.storage.database import Database
from bot.storage.matches import Matches

log = logging.getLogger(__name__)


async def expire_hourly(database: Database, matches: Matches, days: int) -> None:
    while True:
        try:
            if erased := await matches.erase_finished(before=clock.now() - days * clock.DAY):
                await database.scrub()
                log.info("Erased %d finished matches", erased)
        except Exception as error:
            record_fault(error, "erasing old matches")
        await asyncio.sleep(clock.HOUR)
