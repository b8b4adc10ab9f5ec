"""The page's requests, each a name and a JSON body, answered one at a time."""

import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from pydantic import BaseModel, Field

from bot import clock
from bot.demo import acts, starts
from bot.demo.sights import Json, Sights
from bot.demo.stage import Stage


class Nothing(BaseModel):
    pass


class Look(BaseModel):
    panes: list[acts.Act] = Field([], max_length=8)
    seen: str = ""
    """The revision that the page has for these panes."""


class Start(BaseModel):
    command: str


class Wait(BaseModel):
    hours: int = Field(ge=1, le=24)


class Api:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.sights = Sights(stage)
        self._acts = acts.Acts(stage, self.sights)
        self.run = secrets.token_hex(8)
        """Tells a page that outlived its demo that this is another."""
        self._changes = 0
        self.requests: dict[str, tuple[type[BaseModel], Callable[[Any], Awaitable[Json]]]] = {
            "hello": (Nothing, self._hello),
            "look": (Look, self._look),
            "suggest": (acts.Typing, self._acts.suggest),
            "start": (Start, self._start),
            "say": (acts.Say, self._acts.say),
            "command": (acts.Command, self._acts.command),
            "press": (acts.Press, self._acts.press),
            "fill": (acts.Filled, self._acts.fill),
            "wait": (Wait, self._wait),
            "restart": (Nothing, self._restart),
        }

    async def answer(self, name: str, body: bytes) -> Json:
        shape, handler = self.requests[name]
        request = shape.model_validate_json(body)
        async with self._stage.turn():
            self._changes += name not in ("hello", "look", "suggest")
            return await handler(request) | {"now": self._stage.now}

    async def _hello(self, _: Nothing) -> Json:
        offered = {"commands": self.sights.commands(), "starts": starts.starts(self._stage)}
        return offered | await self.sights.server()

    async def _look(self, look: Look) -> Json:
        revision = f"{self._changes}.{len(self._stage.env.http_requests)}"
        if look.seen == revision:
            return {}
        panes = [
            await self.sights.messages(self._stage.player(pane.player), pane.place)
            for pane in look.panes
        ]
        return {"revision": revision, "panes": panes} | await self.sights.server()

    async def _start(self, start: Start) -> Json:
        return await starts.start(self._stage, self._acts, start.command)

    async def _wait(self, wait: Wait) -> Json:
        await self._stage.let_pass(wait.hours * clock.HOUR)
        return {}

    async def _restart(self, _: Nothing) -> Json:
        await self._stage.restart()
        return {}
