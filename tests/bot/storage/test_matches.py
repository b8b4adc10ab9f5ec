import asyncio
from dataclasses import replace

import pytest

from bot.model.match import Match, Sheet
from bot.storage.matches import Change, Conflict, Matches
from bot.storage.shards import Shards
from tests.support.databases import opened

SNOWFLAKE = 2**62


def match(number, **changes):
    sheet = Sheet(organiser=1, options={}, hours=24, seed="00")
    first = Match(number, "toy", SNOWFLAKE, number, "lobby", 1, 0, None, None, 1, sheet, None)
    return replace(first, **changes)


@pytest.fixture
def matches(database):
    return Matches(database, Shards())


async def test_of_two_processes_that_loaded_one_revision_only_one_saves(matches, database_url):
    await matches.save(Change(match(1)))
    async with opened(database_url) as other:
        saves = (
            store.save(Change(match(1, revision=2, state=name)))
            for name, store in (("mine", matches), ("theirs", Matches(other, Shards())))
        )
        mine, theirs = await asyncio.gather(*saves, return_exceptions=True)
    assert {type(mine), type(theirs)} == {type(None), Conflict}
    assert (await matches.by_id(1)).state == ("theirs" if mine else "mine")


async def test_a_channel_holds_one_live_match_and_any_number_of_old_ones(matches):
    await matches.save(Change(match(1)))
    with pytest.raises(Conflict):
        await matches.save(Change(match(2, channel=1)))
    await matches.save(Change(match(1, revision=2, status="ended")))
    await matches.save(Change(match(2, channel=1)))
    assert (await matches.latest_in(1)).id == 2


async def test_a_shard_is_told_only_of_its_own_servers_timers(database, matches):
    guilds = {number: SNOWFLAKE + (number << 22) + 12345 for number in range(1, 7)}
    for number, guild in guilds.items():
        await matches.save(Change(match(number, guild=guild, due=number)))
    for shard in range(3):
        mine = Shards(3, [shard])
        due = sorted(number for number, _ in await Matches(database, mine).due_by(9))
        assert due == [number for number, guild in guilds.items() if (guild >> 22) % 3 == shard]
        assert due == [number for number, guild in guilds.items() if guild in mine]
