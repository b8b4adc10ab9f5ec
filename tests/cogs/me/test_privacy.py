import json
import subprocess

import pytest

from bot.storage.shelf import Kind
from cogs import me, records
from tests.support.databases import contents
from tests.support.exports import verified_export
from tests.support.toy import Runner, toy

RUNNERS = Kind("runner", "runner", Runner)


async def still_stored(server, traces):
    everything = str(await contents(server.bot.database))
    return [trace for trace in traces if trace in everything]


def on_disk(database, traces):
    """Another process reads the files: closing one would drop this process's locks on it."""
    files = [f"{database}", f"{database}-wal"]
    content = subprocess.run(["cat", *files], capture_output=True, check=True).stdout
    return [trace for trace in traces if trace.encode() in content]


@pytest.fixture
async def server(database_url, open_server):
    """Zelda has finished one match, is playing a second and sits in the lobby of a third."""
    server = await open_server(
        toy(has_secrets=True), me.EXTENSION, records.EXTENSION, database=database_url
    )
    server.zelda = zelda = server.person("Zelda")
    ann = server.people[0]
    server.tables = [server.guild.create_text_channel(name) for name in ("done", "live", "lobby")]
    for table in server.tables[:2]:
        server.channel = table
        await server.begin("toy start", [zelda, ann])
        await zelda.slash("toy rename", name="Quicksilver")
        await ann.slash("toy rename", name="Plodder")
    server.channel = server.tables[0]
    await server.auto([zelda, ann])
    server.channel = server.tables[2]
    await zelda.slash("toy start")
    await ann.press("Join")
    await zelda.slash("me reminders", time_zone="Reykjavik")
    await server.bot.host.shelf.save(RUNNERS, zelda.id, "Spare", Runner(name="Understudy"))
    return server


async def test_export_holds_my_things_and_nobody_elses(server):
    content = (await server.zelda.slash("me export")).files["me.json"]
    mine = json.loads(content)
    assert mine["reminders"]["zone"] == "Atlantic/Reykjavik"
    assert [thing["content"]["name"] for thing in mine["saved"]] == ["Understudy"]
    assert [match["status"] for match in mine["matches"]] == ["over", "running", "lobby"]
    assert mine["matches"][1]["typed"] == ["Zelda", "Quicksilver"]
    assert [move["action"]["kind"] for move in mine["matches"][1]["moves"]] == ["rename"]
    assert b"Plodder" not in content
    assert b"seed" not in content


async def test_forget_leaves_no_trace_and_the_others_play_on(server):
    zelda, ann = server.zelda, server.people[0]
    traces = ("Zelda", "Quicksilver", "Reykjavik", "Understudy", str(zelda.id))
    await zelda.press("Keep it all", await zelda.slash("me forget"))
    assert await still_stored(server, traces) == list(traces)

    assert "3 matches" in (await zelda.press("Forget me", await zelda.slash("me forget"))).text
    assert await still_stored(server, traces) == []
    if (database := server.bot.database).is_sqlite:
        assert on_disk(database, traces) == []
    assert "**1** Ann\nRoom" in server.question.text

    server.channel = server.tables[1]
    await ann.slash("match undo")
    await ann.slash("toy rename", name="Plodder")
    await server.auto([ann])
    for table in server.tables[:2]:
        server.channel = table
        assert (await verified_export(ann)).outcome is not None
    assert "Plodder" in (await ann.slash("match log")).text
    assert await still_stored(server, traces) == []
    await ann.slash("records")
    assert "Zelda" not in server.messages[-1].text


async def test_two_forgotten_players_get_different_stand_ins(server):
    ann, bo, *_ = server.people
    for player in (server.zelda, ann):
        await player.press("Forget me", await player.slash("me forget"))
    server.channel = server.tables[0]
    names = [move.action["name"] for move in (await verified_export(bo)).moves[1:3]]
    assert len(set(names)) == 2
    assert all(name.startswith("Anon ") for name in names)
