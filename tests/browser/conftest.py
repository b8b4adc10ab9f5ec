"""`make browser-test` runs these. They need Chromium, so `make test` leaves them out."""

from contextlib import AsyncExitStack

import pytest

from bot.__main__ import extensions
from bot.cli.demo import PLAYERS
from bot.demo.server import serving
from bot.demo.stage import open_stage
from tests.bot.demo.props import PROPS
from tests.browser.visitor import DESKTOP, PHONE, Visitor
from tests.support.screenshots import at_rest, chromium


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
async def visitor(request, tmp_path, fixed_seed, monkeypatch):
    """At the welcome. The page may raise nothing, and ask for nothing from elsewhere."""
    fixed_seed("browser")
    monkeypatch.setattr("bot.match.lobby.salt_for", lambda caller: "1")
    async with (
        open_stage([*extensions(), PROPS], tmp_path / "demo.db", PLAYERS) as stage,
        AsyncExitStack() as server,
        chromium() as browser,
    ):
        address = await server.enter_async_context(serving(stage))
        page, faults = await browser.new_page(**request.param), []
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
        await page.goto(address)
        await at_rest(page)
        visitor = Visitor(page, stage, touch=request.param is PHONE)
        visitor.stop_the_demo = server.aclose
        yield visitor
        await page.screenshot(path=tmp_path / "last.png")
        assert not faults
