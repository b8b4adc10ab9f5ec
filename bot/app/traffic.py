"""The interactions that are being answered, so that the bot can stop between them."""

import asyncio
from typing import Any

from rules.core import Refusal


class Traffic:
    def __init__(self) -> None:
        self._answering: set[asyncio.Task[Any]] = set()
        self._stopping = False
        self.closed = False
        """There is no way left to answer an interaction, even to refuse it."""

    def admit(self) -> None:
        """Call it from the task that answers an interaction."""
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        if self._stopping:
            raise Refusal("I am shutting down, and nothing has changed. Try again when I am back.")

    async def drain(self, grace: float) -> None:
        """Refuses new interactions, and gives those under way time to finish."""
        self._stopping = True
        if self._answering:
            await asyncio.wait(self._answering, timeout=grace)

    async def close(self) -> None:
        self.closed = True
        for task in self._answering:
            task.cancel()
        await asyncio.gather(*self._answering, return_exceptions=True)
