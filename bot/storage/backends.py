"""The little that differs between SQLite and PostgreSQL.

Each runs a plain function of a connection without blocking the event loop.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, text

from bot.storage import versions

T = TypeVar("T")
Work = Callable[[Connection], T]

LOCK_PATIENCE = 5.0
"""Seconds that a write waits for another program's lock."""
READERS = 4
MIGRATION_LOCK = int.from_bytes(b"gamewdn")


def read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True, timeout=LOCK_PATIENCE)


class Sqlite:
    """A whole transaction takes one trip to a thread. One for each call costs far more CPU."""

    def __init__(self, url: URL) -> None:
        self.file = Path(str(url.database))
        self._engine = create_engine(
            url,
            hide_parameters=True,
            pool_size=READERS + 2,
            # The driver's own transactions leave out schema changes.
            connect_args={"timeout": LOCK_PATIENCE, "isolation_level": None},
        )
        event.listen(self._engine, "connect", _prepare)
        self._writing = self._engine.execution_options()
        event.listen(self._writing, "begin", lambda c: c.exec_driver_sql("BEGIN IMMEDIATE"))
        self._writer = ThreadPoolExecutor(1, "database-writer")
        self._readers = ThreadPoolExecutor(READERS, "database-reader")

    async def open(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._writer, self._open)

    def _open(self) -> None:
        if not self.file.exists():
            # It will hold dice seeds and secret hands.
            self.file.touch(0o600)
        # Merely connecting to write can change the file, so a newer one is spotted before that.
        with closing(read_only(self.file)) as reading:
            if reading.execute(f"PRAGMA table_info({versions.TABLE})").fetchall():
                for (found,) in reading.execute(versions.QUERY).fetchall():
                    versions.require_known(found)
        with self._writing.begin() as connection:
            versions.migrate(connection)

    async def run(self, work: Work[T], *, writing: bool) -> T:
        def connected(engine: Engine) -> T:
            with engine.connect() as connection:
                return work(connection)

        lane = (self._writer, self._writing) if writing else (self._readers, self._engine)
        return await asyncio.get_running_loop().run_in_executor(lane[0], connected, lane[1])

    async def glance(self, work: Work[T]) -> T:
        """On the event loop: a reader never waits in WAL mode, and the trip costs more than it."""
        await asyncio.sleep(0)  # Callers count on a read to let other tasks run.
        with self._engine.connect() as connection:
            return work(connection)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._writer, self._engine.dispose)


def _prepare(connection: Any, _record: Any) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA secure_delete=ON")
    # If two processes ask at once, one is refused without waiting, and the other's word holds.
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA journal_mode=WAL")


class Postgres:
    def __init__(self, url: URL) -> None:
        from sqlalchemy.ext.asyncio import create_async_engine

        limits = {
            "lock_timeout": str(int(1000 * LOCK_PATIENCE)),
            # Frees the locks of a process whose machine has vanished.
            "idle_in_transaction_session_timeout": "60s",
        }
        self._engine = create_async_engine(
            url,
            hide_parameters=True,
            pool_size=READERS + 1,
            max_overflow=0,
            pool_pre_ping=True,
            connect_args={"timeout": 10, "command_timeout": 60, "server_settings": limits},
        )
        self._reading = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._readers = asyncio.Semaphore(READERS)

    async def open(self) -> None:
        async with self._engine.begin() as connection:
            await connection.run_sync(self.lock_schema)
            await connection.run_sync(versions.migrate)

    @staticmethod
    def lock_schema(connection: Connection) -> None:
        """Until the transaction ends, other processes wait here."""
        connection.execute(text("SET LOCAL lock_timeout = 0"))
        connection.execute(text(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"))

    async def run(self, work: Work[T], *, writing: bool) -> T:
        if writing:
            async with self._engine.connect() as connection:
                return await connection.run_sync(work)
        async with self._readers, self._reading.connect() as connection:
            return await connection.run_sync(work)

    async def glance(self, work: Work[T]) -> T:
        return await self.run(work, writing=False)

    async def close(self) -> None:
        await self._engine.dispose()
