"""Quick rolls and saved figures, as people use them."""

import pytest

from cogs.ruinquest import EXTENSION
from tests.support.server import Message


@pytest.fixture
async def server(open_server):
    return await open_server(EXTENSION)


def prefilled(person):
    boxes = (label["component"] for label in person.result.modal["components"])
    return {box["custom_id"]: box.get("value", "") for box in boxes}


async def send_form(person, **changes):
    return await person.fill(**prefilled(person) | changes)


async def test_an_attack_rolls_again_and_changes_after_a_restart(server):
    ann, bo, *_ = server.people
    await ann.slash("ruinquest attack", rf=6, backstab=True, label="*Rurik* @everyone")
    assert "a bronze weapon against a shield and bronze armour" in server.question.text
    await server.restart()

    await bo.press("Roll again")
    first, second = server.messages
    for message in first, second:
        assert "TN 8 = RF 6 +2 backstab" in message.text
        assert message.text.endswith("*Rurik* @everyone")
    assert "Rolled by Bo" in second.text

    await bo.press("Change…")
    assert prefilled(bo)["attacker"] == "RF 6, bronze weapon, backstab"
    refusal = await send_form(bo, target="no sheild", other="darkness")
    assert "cannot read “no sheild”" in refusal.text
    await bo.press("Mend it…", refusal)
    await send_form(bo, target="leather")
    assert "TN 8 = RF 6 +2 no shield +2 backstab −2 darkness" in server.messages[2].text
    assert server.messages[2].text.endswith("*Rurik* @everyone")


async def test_refusals_are_private_and_say_what_to_do(server):
    ann = server.people[0]
    for command, options, cure in [
        ("attack", {}, "such as rf:6"),
        ("attack", {"rf": 9, "split": True}, "takes RF 10"),
        ("attack", {"attacker": "Nobody"}, "No saved figure has that name"),
        ("duel", {"first": "123456789012", "second": "5"}, "has been deleted"),
        ("rune", {"rune": "Death", "scare": 5}, "Leave scare out"),
        ("figure", {"people": "Broos", "rank": "rabble", "cult": "Humakt"}, "Only ducks"),
        ("start", {"terrain": "rock A1"}, "Keep rocks to rows 3-14"),
    ]:
        assert cure in (await ann.slash(f"ruinquest {command}", **options)).text
    assert server.messages == []

    await ann.slash("ruinquest initiative")
    for verb in "attack", "change", "rune", "initiative", "figure", "settle", "duel", "list", "?":
        assert "Type the command again" in (await ann.press_id(f"r|rq||{verb}|-9x|1")).text


async def test_a_figure_is_rolled_saved_shared_used_edited_and_deleted(server):
    ann, bo, *_ = server.people
    await ann.slash("ruinquest figure", people="Orlanth", rank="runepriest", name="Rurik", rf=9)
    assert "Its owner makes that choice" in (await bo.press("Wind rune")).text
    await server.restart()
    await ann.press("Wind rune")
    while "Save…" not in server.question.buttons:
        await ann.press(server.question.buttons[0])
    assert len(server.messages) == 1
    await ann.press("Save…")
    assert "Wind rune" in (await send_form(ann)).text
    await ann.press("Save…")
    assert "already have a figure called Rurik" in (await send_form(ann)).text

    assert not await bo.suggestions("ruinquest figures", "figure", "rur")
    await ann.slash("ruinquest figures")
    await ann.choose("Rurik")
    await ann.press("Share with this server", ann.panel)
    await ann.press("Edit…", ann.panel)
    await send_form(ann, name="Rurik Ironhand", traits="2 parries")
    choice = (await bo.suggestions("ruinquest attack", "target", "RUR"))[0]
    assert choice["name"].startswith("Rurik Ironhand · Orlanthi runepriest, RF 9")
    for target in choice["value"], choice["name"], " rurik  ironhand":
        await bo.slash("ruinquest attack", attacker="Cassus", target=target)
        assert "TN 5 = RF 6 −2 parry +1 hated foe" in server.question.text

    theirs = await bo.slash("ruinquest figures", figure=choice["value"])
    assert theirs.buttons == ["Save a copy…", "All figures"]
    forged = await bo.press_id(f"r|rq||deleted|{choice['value']}")
    assert "Only its owner" in forged.text
    await ann.press("Delete…", ann.panel)
    assert "None yet" in (await ann.press("Delete", ann.panel)).text
    assert "has been deleted" in (await bo.press("Save a copy…", theirs)).text


async def test_quick_rolls_work_in_a_dm(server):
    user = server.people[0].user
    for command, options, expected in [
        ("attack", {"attacker": "duck, RF 7"}, "TN 7"),
        ("duel", {"first": "6", "second": "5"}, "136/243"),
        ("figures", {}, "None yet"),
        ("start", {}, "server"),
    ]:
        result = await user.slash(f"ruinquest {command}", **options)
        replies = filter(None, (result.response, *result.followups))
        assert any(expected in Message(server, reply._message).text for reply in replies)


async def test_quick_rolls_leave_a_match_alone(server):
    ann, bo, *_ = server.people
    await server.begin("ruinquest start", [ann, bo])
    question = server.question
    before = question.as_posted()
    for command, options, again in [
        ("rune", {"rune": "Thunder", "target": "dodge", "label": "Boom"}, "−1 dodge"),
        ("initiative", {"first": "Trolls", "advantaged": "first"}, "Trolls 68%"),
        ("duel", {"first": "Harvald", "second": "Gashgore"}, "Odds: Harvald"),
        ("figure", {"people": "Ducks", "rank": "warrior"}, "Courage"),
    ]:
        await ann.slash(f"ruinquest {command}", **options)
        await bo.press(server.question.buttons[-1])
        assert all(again in message.text for message in server.messages[-2:])
    assert question.as_posted() == before
