"""Connections, and the migrations that run when the database is opened."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Executable, RowMapping, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

T = TypeVar("T")

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


class DatabaseTrouble(Exception):
    """The database cannot be used. The message tells the operator why, and what to do."""


def read_url(text: str) -> URL:
    """A database URL with our driver filled in. A bare path means SQLite."""
    url = make_url(text) if "://" in text else URL.create("sqlite", database=text)
    backend = url.get_backend_name()
    if backend not in _DRIVERS:
        raise ValueError("must start with sqlite:/// or postgresql://")
    if backend == "sqlite":
        if not url.database or url.database == ":memory:":
            raise ValueError("must name a file, as in sqlite:///gamewarden.db")
        url = url.set(database=str(Path(url.database).expanduser().resolve()))
    return url.set(drivername=_DRIVERS[backend])


class Database:
    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # SQLite takes one writer at a time, and a pool of them only yields "database is locked".
        self._writer = self._engine(1 if self.is_sqlite else 5, "BEGIN IMMEDIATE")
        self._reader = self._engine(2 if self.is_sqlite else 5, None)

    def __str__(self) -> str:
        return str(self.url.database) if self.is_sqlite else self.url.render_as_string()

    def _engine(self, connections: int, begin: str | None) -> AsyncEngine:
        engine = create_async_engine(
            self.url,
            hide_parameters=True,
            pool_size=connections,
            max_overflow=0,
            pool_pre_ping=not self.is_sqlite,
        )
        if self.is_sqlite:
            event.listen(engine.sync_engine, "connect", _prepare_sqlite)
            if begin:
                event.listen(engine.sync_engine, "begin", lambda c: c.exec_driver_sql(begin))
        return engine

    async def open(self) -> None:
        async with self._writer.begin() as connection:
            await connection.run_sync(_migrate)

    async def close(self) -> None:
        await asyncio.gather(self._writer.dispose(), self._reader.dispose())

    async def read(
        self, query: Executable, values: Mapping[str, Any] | None = None
    ) -> Sequence[RowMapping]:
        async with self._reader.connect() as connection:
            return (await connection.execute(query, values)).mappings().all()

    async def write(self, work: Callable[[AsyncConnection], Awaitable[T]]) -> T:
        """Runs `work` in a transaction. It has reached the disk when this returns."""
        async with self._writer.begin() as connection:
            return await work(connection)

    async def execute(self, statement: Executable) -> int:
        """Runs one writing statement, and gives the number of rows that it changed."""
        result = await self.write(lambda connection: connection.execute(statement))
        return result.rowcount

    def upsert(self, table: Table, **row: Any) -> Executable:
        """Inserts the row, or else sets the given columns in the one with its primary key."""
        insert = (sqlite if self.is_sqlite else postgresql).insert(table).values(row)
        statement: Executable = insert.on_conflict_do_update(
            index_elements=list(table.primary_key), set_=row
        )
        return statement


def _prepare_sqlite(connection: Any, _record: Any) -> None:
    # The driver's own transactions leave out schema changes, which must be all or nothing too.
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.runtime.migration import MigrationContext
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.storage:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and found not in known:
        raise DatabaseTrouble(
            f"The database was written by a newer release of Gamewarden (schema {found}), and "
            "has not been touched. Upgrade Gamewarden, or restore a backup made by this release."
        )
    command.upgrade(config, "head")
