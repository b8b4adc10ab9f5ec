"""Requests that wait at the same time are served together, since the cost is for each statement."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

RequestT = TypeVar("RequestT")
ResultT = TypeVar("ResultT")


class Batches(Generic[RequestT, ResultT]):
    """`serve` gives a result or an exception for each request. One batch is served at a time, and
    it holds only requests made before it began, so a read never misses an earlier write."""

    def __init__(
        self,
        serve: Callable[[Sequence[RequestT]], Awaitable[Sequence[ResultT | Exception]]],
        largest: int,
    ) -> None:
        self._serve = serve
        self._largest = largest
        self._waiting: list[tuple[RequestT, asyncio.Future[ResultT]]] = []
        self._serving: asyncio.Task[None] | None = None

    async def ask(self, request: RequestT) -> ResultT:
        done: asyncio.Future[ResultT] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, done))
        self._serving = self._serving or asyncio.create_task(self._serve_all())
        return await done

    async def finish(self) -> None:
        if self._serving:
            await asyncio.wait([self._serving])

    async def _serve_all(self) -> None:
        try:
            while batch := self._waiting[: self._largest]:
                del self._waiting[: self._largest]
                try:
                    results = await self._serve([request for request, _ in batch])
                except Exception as error:
                    results = [error] * len(batch)
                for (_, done), result in zip(batch, results, strict=True):
                    if done.cancelled():
                        continue
                    if isinstance(result, Exception):
                        done.set_exception(result)
                    else:
                        done.set_result(result)
        finally:
            self._serving = None
