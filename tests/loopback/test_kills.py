import asyncio
import random

import pytest

from bot.clock import DAY
from tests.loopback.launcher import Bot, clock_ahead, until
from tests.loopback.ordeal import Ordeal
from tests.loopback.table import Table
from tests.support.databases import needs_postgres, opened


async def more_moves(ordeal, shard=0):
    enough = ordeal.moves(shard) + 6
    await until(lambda: ordeal.moves(shard) >= enough)


async def test_kills_at_random_moments_lose_and_repeat_nothing(stand_in, bot):
    chance = random.Random(7)
    async with opened(bot.database) as database, Ordeal(stand_in, database) as ordeal:
        for _ in range(4):
            ordeal.keep_playing("toy")
        for _ in range(5):
            await more_moves(ordeal)
            await asyncio.sleep(chance.uniform(0, 0.05))
            await bot.kill()
            await ordeal.after_a_kill()
            await bot.start()
        assert await ordeal.audit() == []
    assert ordeal.counts["DMs"]
    assert not ordeal.counts["visible duplicates"]
    assert "Fault" not in bot.log


async def test_what_was_owed_at_a_kill_goes_out_after_it(stand_in, bot):
    table = Table(stand_in)
    await table.open_lobby()
    await bot.quiet()
    stuck, since = stand_in.fail("webhooks|/messages", None, times=3), table.position
    await table.press(table.people[0], "Begin")
    await until(lambda: stuck.hits == 3)
    await bot.kill()
    await bot.start()
    await bot.quiet()
    assert table.position > since
    assert [len(stand_in.inbox(person.id).messages) for person in table.people] == [1, 1]


@needs_postgres
@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_two_shards_share_a_database_and_one_is_killed(stand_in, tmp_path, database_url):
    tomorrow = tmp_path / "tomorrow"
    constants = clock_ahead(DAY, once=tomorrow) | {"bot.app.timers.HEARTBEAT": 0.1}
    settings = {"database_url": database_url, "shard_count": 2, "constants": constants}
    steady, mortal = (Bot(stand_in, tmp_path, shard_ids=shard, **settings) for shard in (0, 1))

    def reminders():
        return [sum("REMINDER" in text for text in table.channel.shown) for table in silent]

    async with steady, mortal, opened(database_url) as database, Ordeal(stand_in, database) as run:
        silent = [await Table(stand_in, shard=shard).begin(deadline=0) for shard in (0, 1)]
        for shard in (0, 1):
            run.keep_playing("toy", shard, rest=0.02, deadline=0)
        await more_moves(run, shard=1)
        await mortal.kill()
        await run.after_a_kill()

        tomorrow.touch()
        await until(lambda: any(reminders()))
        await more_moves(run, shard=0)
        assert reminders() == [1, 0], "only its own process speaks for a shard"

        await mortal.start()
        await more_moves(run, shard=1)
        await until(lambda: all(reminders()))
        assert await run.audit() == []
    assert reminders() == [1, 1]
    assert "Fault" not in steady.log + mortal.log
