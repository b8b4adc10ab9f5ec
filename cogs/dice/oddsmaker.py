"""Has odds worked out in other processes, which can be stopped and share no lock with the bot.

A thread waits on each of them, so the time limit holds even where the loop's clock is simulated.
"""

import asyncio
import os
import pickle
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from time import perf_counter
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


class _Worker:
    def __init__(self) -> None:
        self.process = Popen(
            [sys.executable, "-P", Path(__file__).with_name("worker.py")],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self.jobs = 0
        self.killed = False

    def ask(self, job: object, seconds: float) -> Any:
        """Its answer, or None if it was killed first."""
        assert self.process.stdin and self.process.stdout
        self.jobs += 1
        timer = threading.Timer(seconds, self.kill)
        timer.start()
        try:
            self.process.stdin.write(pickle.dumps(job))
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            if self.killed:
                return None
            self.kill()
            raise
        finally:
            timer.cancel()
            timer.join()

    @property
    def fit(self) -> bool:
        return not self.killed and self.jobs < JOBS_PER_WORKER and self.process.poll() is None

    def kill(self) -> None:
        self.killed = True
        self.process.kill()

    def close(self) -> None:
        with suppress(OSError), self.process:
            self.kill()


class Oddsmaker:
    def __init__(self, time_limit: float = TIME_LIMIT) -> None:
        self.time_limit = time_limit
        self._askers: set[int] = set()
        self._queue = ThreadPoolExecutor(WORKERS, thread_name_prefix="odds")
        self._lock = threading.Lock()
        self._workers: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._closed = False

    async def work_out(self, asker: int, rolls: Sequence[Roll], target: int | None) -> list[Odds]:
        if asker in self._askers:
            raise Refusal(STILL_WORKING)
        if len(self._askers) >= MOST_REQUESTS or self._closed:
            raise Refusal(BUSY)
        self._askers.add(asker)
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._queue, self._in_turn, (rolls, target), perf_counter() + self.time_limit
            )
        finally:
            self._askers.remove(asker)

    async def close(self) -> None:
        await asyncio.to_thread(self._close)

    def _close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._workers:
                worker.kill()
        self._queue.shutdown()
        while self._idle:
            self._idle.pop().close()

    def _in_turn(self, job: object, deadline: float) -> list[Odds]:
        allowed = deadline - perf_counter()
        if allowed < self.time_limit / 10:
            raise Refusal(BUSY)
        worker = self._free_worker()
        try:
            # An empty job shows that a new worker has finished starting.
            ready = worker.jobs or worker.ask(([], None), START_LIMIT) is not None
            answer: list[Odds] | str | None = worker.ask(job, allowed) if ready else None
        finally:
            self._release(worker)
        if isinstance(answer, list):
            return answer
        if answer == "zero":
            raise Refusal(DIVIDES_BY_ZERO)
        had_its_chance = ready and allowed > self.time_limit / 2 and not self._closed
        raise Refusal(TOO_COSTLY if answer == "costly" or had_its_chance else BUSY)

    def _free_worker(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise Refusal(BUSY)
            while self._idle:
                if (worker := self._idle.pop()).fit:
                    return worker
                self._retire(worker)
            self._workers.append(_Worker())
            return self._workers[-1]

    def _release(self, worker: _Worker) -> None:
        with self._lock:
            if worker.fit:
                self._idle.append(worker)
            else:
                self._retire(worker)

    def _retire(self, worker: _Worker) -> None:
        self._workers.remove(worker)
        worker.close()
