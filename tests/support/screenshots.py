"""The demo page in Chromium, for looking at messages as a phone shows them."""

import os
import shutil
from contextlib import asynccontextmanager

from bot.demo.server import serving
from bot.demo.stage import DMS, Stage

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def _find_chromium():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    if found := next(filter(None, map(shutil.which, filter(None, names))), None):
        return found
    raise RuntimeError("Install Chromium, or set CHROMIUM to its path.")


@asynccontextmanager
async def chromium():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=_find_chromium(), args=QUIET)
        try:
            yield browser
        finally:
            await browser.close()


async def at_rest(page):
    """Waits until the page has drawn the answer to whatever was last done."""
    await page.wait_for_selector("body[aria-busy=false]:not(:has([aria-busy=true]))")


async def photograph(page, path):
    await at_rest(page)
    await page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    await page.screenshot(path=path)


async def screenshot(server, person, path, *, width=390, height=844, dms=False):
    """The end of the server's channel, or of their DMs, as that person sees it.

    A greater height shows more messages, and a greater width the other people beside them.
    """
    people = dict.fromkeys([*server.people, person])
    stage = Stage(server.env, [each.member for each in people], [server.channel])
    async with serving(stage) as address, chromium() as browser:
        page = await browser.new_page(viewport={"width": width, "height": height})
        await page.goto(f"{address}#player={person.name}&place={DMS if dms else server.channel.id}")
        await photograph(page, path)
