"""Whole skirmishes."""

import pytest

from cogs.ruinquest import EXTENSION


@pytest.fixture
async def server(open_server, fixed_seed):
    fixed_seed("Dragon Pass")
    return await open_server(EXTENSION)


def owing(server):
    return next(person for person in server.people if person.id in server.question.pings)


async def test_a_newcomer_plays_the_computer_to_the_end_on_buttons_alone(server):
    ann = server.people[0]
    await ann.slash("ruinquest start", people="Humakt", against="Zorak Zoran", columns=8, rows=8)
    await ann.press("Add a computer")
    await ann.press("Begin")
    await ann.press("Deploy as shown")
    assert "ROUND " in server.question.text
    assert server.question.files["picture.png"].startswith(b"\x89PNG")
    await server.restart()
    while not server.over:
        await ann.press(server.question.buttons[0])
    assert "first blood" in server.messages[-1].text
    assert "Humakti: " in server.messages[-1].text


async def test_warbands_orders_and_conceding(server):
    ann, bo, cy, _ = server.people
    await ann.slash("ruinquest start", land="open", terrain="rock A8")
    assert "Press Join first" in (await cy.press("My warband…")).text
    await bo.press("Join")
    await bo.choose("Ducks", on=server.question)
    await bo.press("My warband…")
    await bo.press("Roll fresh traits", bo.panel)
    await bo.choose("Runelord")
    await bo.choose("Teal", "Wigeon", "Eider")
    await ann.slash("ruinquest enlist", figure="Harvald")
    await ann.slash("ruinquest enlist", figure="Storm Bull initiate", count=2, roll=True)
    assert "Allies, 3 figures" in server.question.text
    assert "Ducks, 3 figures" in server.question.text
    await ann.press("Begin")
    assert "**6 Duck runelord** Courage 🎲" in server.question.text
    assert "already begun" in (await ann.slash("ruinquest enlist", figure="Korl")).text

    north = owing(server)
    await north.press("Move a figure…")
    await north.choose(north.panel.options[0])
    await north.choose("A1")
    assert "takes post on A1" in server.question.text
    await north.press("Deploy as shown")
    await owing(server).press("Deploy as shown")

    await ann.press("More…")
    await ann.press("Rune orders…", ann.panel)
    if "All of them" in ann.panel.buttons:
        await ann.press("All of them", ann.panel)
    assert "runes: ask" in (await ann.choose("Ask")).text

    mover = owing(server)
    waiter, number = (bo, 2) if mover is ann else (ann, 5)
    posted = len(server.messages)
    assert "not your turn" in (await waiter.slash("ruinquest order", order="end turn")).text
    assert "is rock" in (await mover.slash("ruinquest order", order=f"{number}: to A8")).text
    offered = await mover.suggestions("ruinquest order", "order", f"{number}: tow")
    preview = await mover.slash("ruinquest order", order=offered[0]["value"])
    assert ("Ends on" in preview.text, len(server.messages)) == (True, posted)
    await mover.press("Confirm", preview)
    assert "moves from" in server.question.text

    await waiter.slash("ruinquest order", order="concede")
    await waiter.press("Concede", waiter.panel)
    assert f"**{mover.name} wins.**" in server.messages[-1].text
