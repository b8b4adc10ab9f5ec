import re
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.loopback.table import Table
from tests.loopback.world import Person


def stored(bot):
    return [bot.sql(f"SELECT * FROM {table}") for table in ("matches", "log", "outbox")]


def logged_fault(bot, apology):
    """What the log says under the apology's reference."""
    (reference,) = re.findall(r"reference (\w+)", apology.text)
    return bot.log.split(f"Fault {reference} ")[1]


@contextmanager
def full_disk(bot):
    """No file of the bot's can grow beyond the present size of its write-ahead log."""
    size = bot.database.with_name("gamewarden.db-wal").stat().st_size
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (size, most))
    yield "SQLITE_IOERR_WRITE"
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (most, most))


@contextmanager
def locked_database(bot):
    with closing(sqlite3.connect(bot.database)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield "SQLITE_BUSY"


only_linux = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs prlimit")


@pytest.mark.parametrize("trouble", [pytest.param(full_disk, marks=only_linux), locked_database])
async def test_a_move_that_cannot_be_saved_is_refused_and_then_works(bot, table, trouble):
    await bot.kill()
    bot.constants["bot.storage.backends.LOCK_PATIENCE"] = 0.5
    await bot.start()
    await table.move()
    await bot.quiet()
    before, shown = stored(bot), list(table.channel.shown)
    with trouble(bot) as code:
        apology = await table.reply_to(table.press(table.owing, "Auto"))
    assert "nothing has changed" in apology.text
    assert code in logged_fault(bot, apology)
    assert (stored(bot), table.channel.shown) == (before, shown)
    await table.finish()


async def test_a_bug_in_a_game_refuses_that_move_alone(bot, table):
    ann = table.people[0]
    panel = await table.reply_to(table.press(ann, "Me"))
    before = stored(bot)
    apology = await table.reply_to(table.press(ann, "Crash", panel))
    assert "nothing has changed" in apology.text
    assert "toy.py" in logged_fault(bot, apology)
    assert stored(bot) == before
    await table.finish()


@pytest.mark.parametrize("damage", ["sheet = '{\"cut sh'", "game = 'chess'"])
async def test_an_unreadable_match_harms_no_other_and_can_be_ended(stand_in, bot, table, damage):
    ann, bo = table.people
    bot.sql(f"UPDATE matches SET {damage}")
    other = Table(stand_in)
    other.people = table.people
    await other.begin()
    assert "Toy Race" in (await other.reply_to(other.slash(ann, "match list"))).text

    stranger = Person("Ed")
    offer = await table.reply_to(table.slash(stranger, "match end"))
    assert "Only one of its" in (await table.reply_to(table.press(stranger, "End", offer))).text
    offer = await table.reply_to(table.press(bo, "Push"))
    assert "reading match" in logged_fault(bot, offer)
    assert "is ended" in (await table.reply_to(table.press(bo, "End", offer))).text
    await (await table.begin()).finish()


@pytest.mark.parametrize("damage", ["state = 'rubbish'", "format = 99"])
async def test_so_can_one_whose_state_is_unreadable(bot, table, damage):
    ann = table.people[0]
    away = "json_set(sheet, '$.seats[0].control', 'absent')"
    bot.sql(f"UPDATE matches SET {damage}, sheet = {away}")
    assert (await table.reply_to(table.press(ann, "Push"))).private
    asked = await table.reply_to(table.slash(ann, "match end"))
    await table.step(table.press(ann, "End", asked))
    assert (await table.export())["outcome"] is None


async def test_an_unreadable_letter_holds_up_no_other(bot, table):
    await bot.kill()
    bot.sql("INSERT INTO outbox VALUES (1, 1, 0, 1, '{')")
    await bot.start()
    await table.finish()
    await bot.quiet()
    assert "reading a letter of match 1" in bot.log
