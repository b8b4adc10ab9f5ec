"""Has odds worked out in other processes, which can be stopped and share no lock with the bot."""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from rules.core import Refusal
from rules.notation.expression import Roll
from rules.notation.summary import Odds

TIME_LIMIT = 1.5
"""Seconds for one request, its wait in the queue included. A worker's start-up comes on top."""
START_LIMIT = 20
WORKERS = 2
"""A second one starts only while the first is busy, so one costly request holds up nobody."""
MOST_REQUESTS = 16
JOBS_PER_WORKER = 200
"""icepool's caches never shrink, so workers are retired."""

BUSY = "I am working out a lot of odds just now. Try again in a moment."
STILL_WORKING = "I am still working out your last odds. Try again when they are in."
TOO_COSTLY = (
    "Those odds would take too long to work out exactly. "
    "Try fewer dice or fewer sides. You can still /roll it."
)
DIVIDES_BY_ZERO = "That could divide by zero. Divide by something that cannot be 0."

_log = logging.getLogger(__name__)


class _Worker:
    def __init__(self, process: Process) -> None:
        self.process = process
        self.jobs = 0

    async def receive(self) -> Any:
        assert self.process.stdout
        size = int.from_bytes(await self.process.stdout.readexactly(4))
        return pickle.loads(await self.process.stdout.readexactly(size))

    async def ask(self, rolls: Sequence[Roll], target: int | None) -> list[Odds] | str:
        assert self.process.stdin
        self.jobs += 1
        self.process.stdin.write(pickle.dumps((rolls, target)))
        answer: list[Odds] | str = await self.receive()
        return answer


class Oddsmaker:
    def __init__(self, time_limit: float = TIME_LIMIT) -> None:
        self.time_limit = time_limit
        self._askers: set[int] = set()
        self._places = asyncio.Semaphore(WORKERS)
        self._workers: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._closed = False

    async def work_out(self, asker: int, rolls: Sequence[Roll], target: int | None) -> list[Odds]:
        if asker in self._askers:
            raise Refusal(STILL_WORKING)
        if len(self._askers) >= MOST_REQUESTS:
            raise Refusal(BUSY)
        self._askers.add(asker)
        try:
            answer = await self._in_turn(rolls, target)
        finally:
            self._askers.remove(asker)
        if isinstance(answer, str):
            raise Refusal({"zero": DIVIDES_BY_ZERO, "costly": TOO_COSTLY, "busy": BUSY}[answer])
        return answer

    async def close(self) -> None:
        self._closed = True
        await asyncio.gather(*map(self._stop, list(self._workers)))

    async def _in_turn(self, rolls: Sequence[Roll], target: int | None) -> list[Odds] | str:
        clock = asyncio.get_running_loop().time
        deadline = clock() + self.time_limit
        try:
            async with asyncio.timeout_at(deadline):
                await self._places.acquire()
        except TimeoutError:
            return "busy"
        allowed = deadline - clock()
        try:
            return await self._ask(rolls, target, allowed)
        except TimeoutError:
            return "costly" if allowed > self.time_limit / 2 else "busy"
        except asyncio.IncompleteReadError:
            if not self._closed:
                _log.warning("An odds worker ended before it answered")
            return "busy"
        finally:
            self._places.release()

    async def _ask(
        self, rolls: Sequence[Roll], target: int | None, seconds: float
    ) -> list[Odds] | str:
        worker = await self._free_worker()
        reusable = False
        try:
            async with asyncio.timeout(seconds):
                answer = await worker.ask(rolls, target)
            reusable = worker.jobs < JOBS_PER_WORKER
            return answer
        finally:
            if reusable:
                self._idle.append(worker)
            else:
                await self._stop(worker)

    async def _free_worker(self) -> _Worker:
        while self._idle:
            worker = self._idle.pop()
            if worker.process.returncode is None:
                return worker
            await self._stop(worker)
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", Path(__file__).with_name("worker.py")),
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        worker = _Worker(process)
        self._workers.append(worker)
        try:
            if self._closed:
                raise Refusal(BUSY)
            await asyncio.wait_for(worker.receive(), START_LIMIT)
        except BaseException as error:
            await self._stop(worker)
            if isinstance(error, TimeoutError):
                raise Refusal(BUSY) from None
            raise
        return worker

    async def _stop(self, worker: _Worker) -> None:
        if worker in self._workers:
            self._workers.remove(worker)
            with suppress(ProcessLookupError):
                worker.process.kill()
        await worker.process.wait()
