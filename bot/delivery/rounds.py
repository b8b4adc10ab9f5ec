"""One queue for each channel or person, so that a stuck one delays no other."""

import asyncio
import logging
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Sequence

import aiohttp
import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.delivery.courier import Courier
from bot.delivery.direct import DirectMessages
from bot.delivery.letter import Letter
from bot.errors import record_fault
from bot.storage.outbox import Outbox

log = logging.getLogger(__name__)

Via = asyncio.Future[discord.Interaction | None]
"""The interaction that a letter may go through, once its own reply is out of the way."""

LONGEST_WAIT = 300
UNKNOWN_CHANNEL = 10003
QUESTIONS_REMEMBERED = 4096


class Delivery:
    def __init__(
        self,
        client: discord.Client,
        outbox: Outbox,
        direct: DirectMessages,
        channel_gone: Callable[[int], Awaitable[None]],
    ) -> None:
        self._client = client
        self._outbox = outbox
        self._direct = direct
        self._channel_gone = channel_gone
        self._queues: dict[int, deque[tuple[Letter, Via | None]]] = {}
        self._rounds: set[asyncio.Task[None]] = set()
        self._questions: OrderedDict[int, int] = OrderedDict()

    def dispatch(self, letters: Sequence[Letter], via: Via | None = None) -> None:
        for letter in letters:
            if letter.destination not in self._queues:
                self._queues[letter.destination] = deque()
                task = asyncio.create_task(self._do_round(letter.destination))
                self._rounds.add(task)
                task.add_done_callback(self._rounds.discard)
            self._queues[letter.destination].append((letter, via))

    async def resume(self) -> None:
        """Queues what was owed when the bot last stopped."""
        for row in await self._outbox.owed():
            try:
                self.dispatch([Letter.model_validate_json(row["letter"])])
            except (ValueError, KeyError) as error:
                record_fault(error, f"reading a letter of match {row['match']}")

    async def stop(self, grace: float) -> None:
        """What is not out by then stays in the outbox for the next start."""
        if self._rounds:
            _, late = await asyncio.wait(self._rounds, timeout=grace)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def _do_round(self, destination: int) -> None:
        queue = self._queues[destination]
        try:
            while queue:
                letter, via = queue[0]
                interaction = await asyncio.shield(via) if via else None
                question = await self._persist(letter, interaction)
                await self._strike_off(letter, question)
                queue.popleft()
        finally:
            del self._queues[destination]

    async def _persist(self, letter: Letter, interaction: discord.Interaction | None) -> int | None:
        wait = 1
        while True:
            try:
                return await self._deliver(letter, interaction)
            except discord.HTTPException as error:
                if error.status < 500 and error.status != 429:
                    log.warning("Dropped a message of match %s: %s", letter.match, error)
                    if error.code == UNKNOWN_CHANNEL and letter.user is None:
                        await self._channel_gone(letter.channel)
                    return None
            except (OSError, aiohttp.ClientError, SQLAlchemyError):
                pass
            except Exception as error:
                record_fault(error, f"delivering a message of match {letter.match}")
                return None
            log.warning("A message of match %s is held up; next try in %s s", letter.match, wait)
            await asyncio.sleep(wait)
            wait, interaction = min(2 * wait, LONGEST_WAIT), None

    async def _deliver(self, letter: Letter, interaction: discord.Interaction | None) -> int | None:
        """Gives the message that now holds the open question, if that is a new one."""
        courier = Courier(self._client, letter, interaction)
        if letter.user is not None:
            if not await self._direct.send(letter, letter.user) and letter.call:
                await courier.post()
            return None
        if letter.errand == "post":
            await courier.post()
            return None
        old = self._questions.get(letter.match) or await self._outbox.question_message(letter.match)
        if letter.errand == "tick" and old and await courier.redraw(old):
            return None
        new = await courier.post()
        self._questions.pop(letter.match, None)
        if old and old != new:
            await courier.retire(old)
        if letter.errand == "close":
            return None
        self._questions[letter.match] = new
        if len(self._questions) > QUESTIONS_REMEMBERED:
            self._questions.popitem(last=False)
        return new

    async def _strike_off(self, letter: Letter, question: int | None) -> None:
        try:
            await self._outbox.strike_off(letter, question)
        except (SQLAlchemyError, OSError) as error:
            record_fault(error, f"striking off a message of match {letter.match}")
