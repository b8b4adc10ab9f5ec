"""Menus, forms, the command picker and the page's own controls."""

import re

from playwright.async_api import expect

from tests.support.screenshots import at_rest

FILE = {"name": "list.txt", "mimeType": "text/plain", "buffer": b"figs"}
MARKUP = "<img src=x onerror=alert(1)> <b>Al</b>"


async def test_menus_forms_and_commands(visitor):
    page, sheet = visitor.page, visitor.sheet
    await visitor.tap("Go to the channels")
    await visitor.command("shop")
    await visitor.tap("Send", sheet)
    for _ in range(2):
        await visitor.press("Add one")
        await visitor.choose("Ration")
    await visitor.press("Add some")
    for fruit in ("Apple", "Apricot", "Plum"):
        await visitor.choose(fruit)
    await visitor.tap("Select", sheet)
    await expect(sheet).to_contain_text("Choose from 1 to 2.")
    await visitor.choose("Apricot")
    await visitor.tap("Select", sheet)
    await expect(visitor.last).to_contain_text("Bag:RationRationApplePlum")

    await visitor.press("Order")
    await expect(sheet.get_by_label("Name")).to_have_value("Nobody")
    await sheet.get_by_label("Name").fill(f"**{MARKUP}**")
    await sheet.get_by_label("Size").select_option("Large")
    await sheet.locator("[type=file]").set_input_files(FILE)
    await visitor.tap("Submit", sheet)
    await expect(visitor.last).to_contain_text(f"Ordered: **{MARKUP}** Large b'figs'")
    await visitor.write(MARKUP)
    await expect(visitor.last.locator(".body")).to_have_text(MARKUP)

    await visitor.command("echo")
    await page.keyboard.type("ap")
    await expect(sheet.locator(".option")).to_have_text(["Apple", "Apricot"])
    await visitor.choose("Apricot")
    await sheet.locator("[name=to]").select_option("Bo")
    await sheet.locator("[type=file]").set_input_files(FILE)
    await visitor.tap("Send", sheet)
    await expect(visitor.last.locator(".body")).to_have_text("2 Bo b'figs'")
    await visitor.write("/echo 3 size:large count:2")
    await expect(visitor.last.locator(".body")).to_have_text("3 2 large")
    await visitor.write("/echo 3 count:many")
    await expect(page.locator("#toast")).to_have_text("count takes a whole number.")

    await visitor.command("aside")
    await visitor.tap("Send", sheet)
    await visitor.tap("Go there", visitor.pane)
    await expect(visitor.pane).to_have_accessible_name("Ann in #aside")
    await visitor.tap("/shop", visitor.last)
    await visitor.tap("Send", sheet)
    await visitor.tap("Dismiss message", visitor.pane)
    await expect(visitor.last).to_contain_text("In here.")

    # The command with the most options, and one with none.
    for name in ("ruinquest attack", "match undo"):
        await visitor.command(name)
        await visitor.tap("Send", sheet)
        await expect(visitor.pane.locator(".used").last).to_have_text(f"Ann used /{name}")


async def test_time_a_restart_a_reload_and_the_end_of_the_demo(visitor):
    page = visitor.page
    await visitor.tap("Delve")
    await visitor.tap("Restart the bot")
    await expect(page.locator("#toast")).to_contain_text("restarted")
    await visitor.press("^Auto")
    await visitor.tap("Let time pass")
    await visitor.choose("An hour")
    await expect(visitor.pane.locator(".body time").last).to_have_text(re.compile("in 2[34] hours"))
    await visitor.tap("Let time pass")
    await visitor.choose("A day")
    await expect(visitor.pane).to_contain_text("REMINDER")
    await expect(visitor.pane).to_contain_text("Time is up")

    async def someone_says(text):
        said = {"player": "Di", "place": str(visitor.stage.channels[0].id), "text": text}
        await page.request.post(f"{page.url}api/say", data=said)
        await expect(visitor.last).to_contain_text(text)

    await visitor.become("Bo")
    await someone_says("Hello")
    assert await visitor.in_sight(visitor.last)
    scroller = visitor.pane.locator(".scroller")
    await scroller.evaluate("node => node.scrollTop = 120")
    await someone_says("Still there?")
    await page.reload()
    await at_rest(page)
    await expect(visitor.pane).to_have_accessible_name("Bo in #table-1")
    assert abs(await scroller.evaluate("node => node.scrollTop") - 120) <= 1
    await someone_says("Anyone?")
    await visitor.tap("New messages", visitor.pane)
    assert await visitor.in_sight(visitor.last)

    await visitor.stop_the_demo()
    await expect(page.get_by_role("alert")).to_contain_text("The demo has stopped")


async def test_the_keyboard_alone_starts_a_game_and_works_its_controls(visitor):
    async def keys(*pressed):
        for key in pressed:
            await visitor.page.keyboard.press(key)
            await at_rest(visitor.page)

    await keys("Tab", "Enter")
    await expect(visitor.controls.first).to_be_focused()
    box = visitor.pane.get_by_label("Message", exact=True)
    await keys(*["Tab"] * (await visitor.controls.count() + 1))
    await expect(box).to_be_focused()
    await keys(*"/shop", "Enter", "Enter")
    # Back past the slash, Dismiss and Order, to the second menu and then the first.
    await keys(*["Shift+Tab"] * 4, "Enter", "ArrowUp", "Space", "Tab", "Enter")
    await keys("Shift+Tab", "Enter", "Escape", "Enter", "Enter")
    await expect(visitor.last).to_contain_text("Bag:PlumRation")
    await expect(visitor.controls.first).to_be_focused()
