"""Takes docs/images/demo.png: a delve beside two players of a Lost Chest, each with their DM."""

import asyncio
import tempfile
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from bot.__main__ import extensions
from bot.cli.demo import PLAYERS
from bot.demo.server import serving
from bot.demo.stage import open_stage
from tests.browser.visitor import Visitor
from tests.support.screenshots import at_rest, chromium, photograph

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "demo.png"


async def take(database):
    async with (
        open_stage(extensions(), database, PLAYERS) as stage,
        serving(stage) as address,
        chromium() as browser,
    ):
        page = await browser.new_page(
            viewport={"width": 1280, "height": 920}, device_scale_factor=1.5
        )
        await page.goto(address)
        await at_rest(page)
        visitor = Visitor(page, stage, touch=False)
        for button in ("Delve", "Games", "Lost Chest"):
            await visitor.tap(button)
        for button in ("DMs", "# table-1"):
            await visitor.tap(button, visitor.pane)
        visitor.pane = visitor.panes.last
        await visitor.press("^Search")
        for menu, option in (("^Where", "Location 3"), ("^How many|searcher", "2")):
            await visitor.press(menu)
            await visitor.choose(option)
        await page.mouse.move(0, 0)
        await photograph(page, PICTURE)
    Image.open(PICTURE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("bot.match.lobby.new_seed", return_value="5eed" * 16),
        patch("bot.match.lobby.salt_for", return_value="1"),
    ):
        asyncio.run(take(Path(folder) / "demo.db"))
