"""Pictures of the demo page, for looking at messages as a phone shows them. Needs Chromium."""

import shutil

from bot.cli.demo import draw_small_print

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def screenshot(server, person, path, *, width=400, height=900):
    """The end of the server's channel, as that person sees it."""
    from playwright.async_api import async_playwright

    draw_small_print()
    server.env.backend.bot_user.name = "Gamewarden"
    preview = server.env.preview(server.channel, viewers=[person.member], layout="channel")
    async with preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET
        )
        page = await browser.new_page(viewport={"width": width, "height": height})
        await page.goto(preview.url)
        await page.wait_for_timeout(2500)
        await page.locator("#channel-timeline").evaluate("list => list.scrollTop = 1e9")
        await page.screenshot(path=path)
        await browser.close()
