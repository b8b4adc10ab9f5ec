import signal
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.loopback.application import TOKEN
from tests.loopback.launcher import Bot, until
from tests.loopback.table import Table
from tests.loopback.world import APPLICATION, INVITED


async def test_the_first_start_makes_a_private_database_and_says_how_to_invite(bot):
    assert f"Database: {bot.database.resolve()}" in bot.log
    assert f"client_id={APPLICATION}" in bot.log
    assert f"permissions={INVITED}" in bot.log
    assert bot.sql("PRAGMA journal_mode") == [("wal",)]
    assert stat.S_IMODE(bot.database.stat().st_mode) == 0o600


async def test_commands_are_synced_only_when_they_have_changed(stand_in, tmp_path):
    syncs = []
    stand_in.fail("PUT", 503)
    for games in (["toy"], ["toy"], ["toy"], []):
        async with Bot(stand_in, tmp_path, games):
            syncs.append(stand_in.requests["sync"])
    assert syncs == [1, 2, 2, 3], "a failed sync is tried again, and a done one is not"


@pytest.mark.parametrize(
    ("token", "complaint"), [("", "There is no bot token"), ("wr.o.ng", "refused the bot token")]
)
async def test_a_bad_token_is_explained(stand_in, tmp_path, token, complaint):
    bot = Bot(stand_in, tmp_path, token=token).launch()
    assert await bot.exit_status() == 2
    (line,) = bot.log.splitlines()
    assert complaint in line
    assert "Reset Token" in line
    assert "wr.o.ng" not in line


async def test_a_demand_for_shards_names_the_setting(stand_in, tmp_path):
    stand_in.gateway.fewest_shards = 2
    bot = Bot(stand_in, tmp_path).launch()
    assert await bot.exit_status() == 2
    assert "shard_count is 1. Raise it" in bot.log
    assert "Traceback" not in bot.log


async def test_a_discord_that_is_down_is_worth_another_try(stand_in, tmp_path):
    stand_in.fail("users/@me", 503)
    bot = Bot(stand_in, tmp_path).launch()
    assert await bot.exit_status() == 1
    assert "Cannot connect to Discord" in bot.log


async def test_no_token_or_secret_is_logged_even_when_debugging(stand_in, tmp_path):
    async with Bot(stand_in, tmp_path, log_level="debug") as bot:
        stand_in.fail("POST .*/webhooks/", 429)
        table = await Table(stand_in).begin()
        ann = table.people[0]
        panel = await table.reply_to(table.press(ann, "Me"))
        charm = panel.text.split()[-1]
        await table.reply_to(table.press(ann, "Crash", panel))
        await bot.kill(signal.SIGTERM)
    assert "Fault" in bot.log
    for secret in (TOKEN, "interaction-token", f"charm {charm}"):
        assert secret not in bot.log


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
async def test_a_stop_is_clean_and_keeps_what_it_could_not_send(stand_in, tmp_path, how):
    async with Bot(stand_in, tmp_path, constants={"bot.app.client.PARTING_GRACE": 0.05}) as bot:
        table = await Table(stand_in).begin()
        await bot.quiet()
        stuck = stand_in.fail("PATCH", None)
        since = table.position
        await table.press(table.owing, "Auto")
        await until(lambda: stuck.hits)

        assert await bot.kill(how) == 0
        assert bot.log.splitlines()[-1].endswith("Stopping")
        assert [file.name for file in tmp_path.glob("*.db*")] == ["gamewarden.db"]
        await bot.start()
        await table.moved_on(since)


@pytest.mark.parametrize("journal", ["delete", "wal"])
async def test_a_newer_database_is_refused_untouched(stand_in, tmp_path, journal):
    bot = Bot(stand_in, tmp_path)
    with closing(sqlite3.connect(bot.database)) as database:
        database.execute(f"PRAGMA journal_mode={journal}")
        database.execute("CREATE TABLE alembic_version AS SELECT '9999' version_num")
    before = bot.database.read_bytes()
    assert await bot.launch().exit_status() == 2
    assert "newer release" in bot.log
    assert bot.database.read_bytes() == before
    assert not stand_in.requests


async def test_a_file_that_is_no_database_is_refused_untouched(stand_in, tmp_path):
    bot = Bot(stand_in, tmp_path)
    bot.database.write_text("a shopping list\n" * 100)
    assert await bot.launch().exit_status() == 1
    assert f"Cannot open the database {bot.database.resolve()}: file is not a database" in bot.log
    assert "restore your latest backup" in bot.log
    assert bot.database.read_text() == "a shopping list\n" * 100


async def test_a_game_that_is_not_installed_is_named(stand_in, tmp_path):
    bot = Bot(stand_in, tmp_path)
    bot.environment["GAMEWARDEN_GAMES"] = "toy, chess"
    assert await bot.launch().exit_status() == 2
    assert bot.log == "Bad setting: games names 'chess', which is not installed. Pick from toy.\n"
