import hashlib
import re

import discord
import pytest

from tests.support.exports import verified_export
from tests.support.toy import toy


async def test_start_seats_its_author_and_joining_edits_the_one_lobby(server):
    ann, bo, *_ = server.people
    await ann.slash("toy start")
    await bo.press("Join")
    (lobby,) = server.messages
    assert "**1** Ann\n**2** Bo\nRoom for 2 more." in lobby.text
    assert lobby.buttons[:2] == ["Join", "Begin"]


async def test_joining_twice_takes_one_seat(server):
    ann = server.people[0]
    await ann.slash("toy start")
    assert "already have a seat" in (await ann.press("Join")).text
    assert "**2**" not in server.question.text


async def test_a_lone_player_is_offered_a_second_seat_and_answers_for_both(server):
    ann = server.people[0]
    await ann.slash("toy start")
    assert "needs 1 more seat" in (await ann.press("Begin")).text
    await ann.press("Add a runner", ann.panel)
    await ann.press("Begin")
    await ann.press("Push")
    assert server.question.text.count("runs 🎲") == 2


async def test_a_full_lobby_refuses_and_spare_seats_can_be_removed(server):
    ann, bo, *_ = server.people
    await ann.slash("toy start")
    for _ in range(3):
        await ann.press("Add a computer")
    assert "All 4 seats are taken" in (await bo.press("Join")).text
    await ann.press("Remove last")
    assert await bo.press("Join") is None
    assert "**3** Computer 2\n**4** Bo" in server.question.text


async def test_the_organiser_begins_unless_they_have_gone_quiet(server):
    ann, bo, cy, _ = server.people
    await ann.slash("toy start")
    await bo.press("Join")
    assert "Ann opened this lobby" in (await bo.press("Begin")).text
    await server.wait(minutes=16)
    assert "Join first" in (await cy.press("Begin")).text
    await bo.press("Begin")
    assert "Stay or push?" in server.question.text
    assert server.messages[0].controls == []


async def test_leaving_passes_the_lobby_on_and_the_last_one_out_closes_it(server):
    ann, bo, *_ = server.people
    await ann.slash("toy start")
    await bo.press("Join")
    await ann.slash("match leave")
    assert "**1** Bo\n" in server.question.text
    assert "needs 1 more" in (await bo.press("Begin")).text
    await bo.slash("match leave")
    assert "Everyone has left" in server.messages[-1].text
    assert "lobby is open" in (await ann.slash("toy start")).text


async def test_a_second_match_is_sent_to_a_thread(race):
    ann, bo, _, di = race.people
    assert "in a thread" in (await di.slash("toy start")).text
    race.channel = await race.thread()
    await race.begin("toy start", [di, ann, bo])
    await race.auto([di, ann, bo])
    assert race.over


@pytest.mark.parametrize(
    ("denied", "named"),
    [
        ({"embed_links": False}, "I need Embed Links."),
        ({"embed_links": False, "attach_files": False}, "Embed Links and Attach Files"),
        ({"send_messages": False}, "Send Messages"),
    ],
)
async def test_start_names_each_missing_permission(server, denied, named):
    overwrites = {server.bot.user: discord.PermissionOverwrite(**denied)}
    server.channel = server.guild.create_text_channel("strict", overwrites=overwrites)
    assert named in (await server.people[0].slash("toy start")).text
    assert server.messages == []


async def test_the_seal_in_the_lobby_is_the_hash_of_the_seed_shown_at_the_end(race):
    await race.auto(race.people)
    seal = re.search(r"Dice seal: (\w{64})", race.messages[0].text)[1]
    seed = re.search(r"Dice seed: (\w{64})", race.messages[-1].text)[1]
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == seal
    assert all(seed not in message.text for message in race.messages[:-1])
    export = await verified_export(race.people[3])
    assert (export.commitment, export.seed) == (seal, seed)


async def test_a_table_game_has_no_pings_deadline_or_auto(open_server):
    server = await open_server(toy(at_table=True))
    await server.begin("toy start", server.people[:2])
    await server.wait(hours=25)
    assert len(server.messages) == 2
    assert server.question.pings == set()
    assert "Auto" not in server.question.buttons
