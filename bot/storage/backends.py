"""One path to both databases, through SQLAlchemy's async engine, and the little that differs."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, event, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.storage import versions

T = TypeVar("T")
Work = Callable[[Connection], T]

LOCK_PATIENCE = 5.0
"""Seconds that a write waits for another program's lock."""
READERS = 4
MIGRATION_LOCK = int.from_bytes(b"gamewdn")


def read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True, timeout=LOCK_PATIENCE)


class _Backend:
    """One connection writes, and a few read outside any transaction."""

    def __init__(self, url: URL, **options: Any) -> None:
        options |= {"hide_parameters": True, "max_overflow": 0, "pool_timeout": None}
        self._writing = create_async_engine(url, pool_size=1, **options)
        self._reading = create_async_engine(
            url,
            pool_size=READERS,
            pool_use_lifo=True,
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
            **options,
        )

    async def run(self, work: Work[T], *, writing: bool) -> T:
        async with (self._writing if writing else self._reading).connect() as connection:
            return await connection.run_sync(work)

    async def glance(self, work: Work[T]) -> T:
        return await self.run(work, writing=False)

    async def close(self) -> None:
        await self._reading.dispose()
        await self._writing.dispose()


class Sqlite(_Backend):
    def __init__(self, url: URL) -> None:
        self.file = Path(str(url.database))
        super().__init__(
            url.set(drivername="sqlite+aiosqlite"),
            # The driver's own transactions leave out schema changes.
            connect_args={"timeout": LOCK_PATIENCE, "isolation_level": None},
        )
        event.listen(self._writing.sync_engine, "connect", _prepare)
        event.listen(self._writing.sync_engine, "begin", _begin)

    async def open(self) -> None:
        await asyncio.to_thread(self._look_over)
        async with self._writing.begin() as connection:
            await connection.run_sync(versions.migrate)

    def _look_over(self) -> None:
        if not self.file.exists():
            # It will hold dice seeds and secret hands.
            self.file.touch(0o600)
        # Merely connecting to write can change the file, so a newer one is spotted before that.
        with closing(read_only(self.file)) as reading:
            if reading.execute(f"PRAGMA table_info({versions.TABLE})").fetchall():
                for (found,) in reading.execute(versions.QUERY).fetchall():
                    versions.require_known(found)


def _prepare(connection: Any, _record: Any) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    # On macOS a plain fsync leaves the commit in the drive's cache. Elsewhere this does nothing.
    connection.execute("PRAGMA fullfsync=ON")
    connection.execute("PRAGMA secure_delete=ON")
    # If two processes ask at once, one is refused without waiting, and the other's word holds.
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA journal_mode=WAL")


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")


class Postgres(_Backend):
    def __init__(self, url: URL) -> None:
        limits = {
            "lock_timeout": str(int(1000 * LOCK_PATIENCE)),
            # Frees the locks of a process whose machine has vanished.
            "idle_in_transaction_session_timeout": "60s",
        }
        super().__init__(
            url,
            pool_pre_ping=True,
            connect_args={"timeout": 10, "command_timeout": 60, "server_settings": limits},
        )

    async def open(self) -> None:
        async with self._writing.begin() as connection:
            await connection.run_sync(self.lock_schema)
            await connection.run_sync(versions.migrate)

    @staticmethod
    def lock_schema(connection: Connection) -> None:
        """Until the transaction ends, other processes wait here."""
        connection.execute(text("SET LOCAL lock_timeout = 0"))
        connection.execute(text(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"))
