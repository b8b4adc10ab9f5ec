"""Someone at the demo page, who can tap only what is on the screen."""

import re

from tests.support.screenshots import at_rest

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
"""The height that a phone's browser leaves between its own bars."""
DESKTOP = {"viewport": {"width": 1280, "height": 720}}

# Playwright's own tap would scroll a hidden control into view first.
_MIDDLE_IF_IN_SIGHT = """node => {
    const {left, top, right, bottom} = node.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [[x, y], [x, top + 3], [x, bottom - 3], [left + 3, y], [right - 3, y]];
    return points.every(point => node.contains(document.elementFromPoint(...point))) && [x, y];
}"""


class Visitor:
    def __init__(self, page, stage, touch):
        self.page, self.stage, self.touch = page, stage, touch
        self.panes = page.locator(".pane")
        self.pane = self.panes.first
        self.sheet = page.locator("dialog.sheet")
        self.taps = 0

    @property
    def last(self):
        return self.pane.locator("article").last

    @property
    def controls(self):
        """Those of the latest message that has any."""
        return self.pane.locator("article:has(.row)").last.locator(".row button:enabled")

    async def in_sight(self, control):
        return await control.evaluate(_MIDDLE_IF_IN_SIGHT)

    async def tap(self, control, within=None):
        """A control, or the button whose name starts so."""
        if isinstance(control, str):
            name = re.compile(f"^{re.escape(control)}".replace("/", r"\/"))
            control = (within or self.page).get_by_role("button", name=name).last
        middle = await self.in_sight(control)
        assert middle, f"“{await control.inner_text()}” is not on the screen"
        await (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*middle)
        self.taps += 1
        await at_rest(self.page)

    async def press(self, *wanted):
        """Taps the control that fits the earliest of these patterns, and gives that pattern."""
        labels = await self.controls.all_inner_texts()
        for pattern in wanted:
            for number, label in enumerate(labels):
                if re.search(pattern, label):
                    await self.tap(self.controls.nth(number))
                    return pattern
        raise AssertionError(f"none of {wanted} among {labels}")

    async def choose(self, label):
        await self.tap(self.sheet.locator(".option", has_text=label).first)

    async def write(self, text):
        await self.pane.get_by_label("Message", exact=True).fill(text)
        await self.tap("Send", self.pane)

    async def command(self, name):
        """Picks a command, which leaves its options open."""
        await self.tap("Commands", self.pane)
        await self.page.keyboard.type(name)
        await self.tap(self.pane.locator(".picker .option").first)

    async def become(self, name):
        await self.tap(self.pane.locator(f"[data-player={name}]"))

    async def turn_to_the_awaited(self):
        """To a pane whose player is marked, or else to whoever the page offers."""
        marked = self.panes.filter(has=self.page.locator(".players [aria-current] .awaited"))
        if not await marked.count():
            await self.tap("Play as")
        player = await marked.first.locator(".players [aria-current]").get_attribute("data-player")
        self.pane = self.page.get_by_role("region", name=f"{player} in")

    async def match_is_over(self):
        async with self.stage.turn():
            return not await self.stage.match_in(self.stage.channels[0])
