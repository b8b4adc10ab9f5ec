"""Starting and stopping around a bot that has work to do."""

import asyncio
import signal
from contextlib import suppress

from bot.clock import DAY
from tests.loopback.launcher import Bot, clock_ahead, until
from tests.loopback.ordeal import Ordeal
from tests.loopback.table import Table
from tests.loopback.world import Person
from tests.support.databases import opened


async def test_a_second_process_is_refused_until_the_first_has_gone(
    stand_in, tmp_path, database_url
):
    settings = {"database_url": database_url, "constants": {"bot.storage.claims.PATIENCE": 0.2}}
    second = Bot(stand_in, tmp_path, shard_count=2, shard_ids=1, **settings)
    async with Bot(stand_in, tmp_path, **settings):
        asked = stand_in.requests.total()
        assert await second.launch().exit_status() == 1
        assert second.log.startswith("Another Gamewarden is already running")
        assert stand_in.requests.total() == asked
    async with second:
        assert second.connected


async def test_a_stop_under_traffic_logs_no_fault_and_loses_nothing(stand_in, bot):
    async def pester(table):
        while True:
            asked = await table.slash(Person("Ed"), "match list")
            with suppress(AssertionError):
                await until(lambda asked=asked: asked.replies, patience=0.1)

    async with opened(bot.database) as database, Ordeal(stand_in, database) as ordeal:
        for _ in range(4):
            ordeal.keep_playing("toy")
        pestering = asyncio.create_task(pester(Table(stand_in)))
        for enough in (6, 18):
            await until(lambda enough=enough: ordeal.moves() >= enough)
            assert await bot.kill(signal.SIGTERM) == 0
            await ordeal.after_a_kill()
            await bot.start()
        pestering.cancel()
        assert await ordeal.audit() == []
    assert not ordeal.counts["visible duplicates"]
    assert [line for line in bot.log.splitlines() if " INFO " not in line] == []


async def test_commands_follow_the_user_install_setting(stand_in, tmp_path):
    portal = stand_in.application
    for ticked, installs in ((False, [0]), (True, [0, 1]), (False, [0])):
        portal.user_install = ticked
        async with Bot(stand_in, tmp_path, ["cogs.help"]):
            assert portal.commands["help"]["integration_types"] == installs


async def test_commands_that_vanished_from_discord_are_synced_again(stand_in, bot):
    stand_in.application.commands.clear()
    await bot.kill()
    await bot.start()
    assert "toy" in stand_in.application.commands


async def test_finished_matches_expire_only_if_the_operator_says_so(stand_in, bot, table):
    await table.finish()
    running = await Table(stand_in).begin(deadline=0)
    await bot.quiet()
    bot.constants |= clock_ahead(31 * DAY)
    for days, kept in ((0, 2), (32, 2), (30, 1)):
        await bot.kill()
        bot.environment["GAMEWARDEN_KEEP_FINISHED_DAYS"] = str(days)
        await bot.start()
        await running.move()
        await until(lambda kept=kept: len(bot.sql("SELECT id FROM matches")) == kept)
    for name in ("log", "players"):
        assert bot.sql(f"SELECT DISTINCT match FROM {name}") == [(running.position[0],)]
    assert bot.sql("SELECT * FROM results") == []
