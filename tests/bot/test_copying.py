"""`backup` and `move-to-postgres`. tests/loopback has a backup under load."""

import asyncio
import shutil
from pathlib import Path

import pytest

from bot import cli
from tests.support.databases import contents, needs_postgres, new_postgres_database, opened

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0" / "gamewarden.db"


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GAMEWARDEN_DATABASE_URL", raising=False)
    return shutil.copy(RELEASED, tmp_path)


@pytest.fixture
def run(capsys):
    async def run_command(*argv):
        status = await asyncio.to_thread(cli.main, list, argv)
        return status, "".join(capsys.readouterr())

    return run_command


async def everything_in(url):
    async with opened(url) as database:
        return await contents(database)


async def test_a_backup_is_whole_and_overwrites_nothing(source, run):
    assert (await run("backup", "copy.db"))[0] == 0
    assert await everything_in("copy.db") == await everything_in(source)
    for target, cause in (("copy.db", "already exists"), ("no/such.db", "folder exists")):
        status, said = await run("backup", target)
        assert status and cause in said


def test_with_no_database_nothing_is_created(source, capsys):
    Path(source).unlink()
    assert cli.main(list, ["backup", "copy.db"]) == 2
    assert "There is no database" in capsys.readouterr().err
    assert list(Path().iterdir()) == []


@needs_postgres
async def test_a_database_moves_to_postgres_whole_and_only_into_an_empty_one(source, run):
    async with new_postgres_database() as url:
        async with opened(source):
            assert "Stop the bot first" in (await run("move-to-postgres", url))[1]
        status, said = await run("move-to-postgres", url)
        assert (status, said[:16]) == (0, "Copied 9 matches")
        assert await everything_in(url) == await everything_in(source)
        assert "not empty" in (await run("move-to-postgres", url))[1]
