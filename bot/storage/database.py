"""Reads, and writes that share a commit with those made at the same time."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

from sqlalchemy import URL, Connection, Executable, RowMapping, Table, make_url
from sqlalchemy.dialects import postgresql, sqlite

from bot.storage.backends import Postgres, Sqlite, Work

T = TypeVar("T")

LARGEST_BATCH = 100

_DRIVERS = {
    "sqlite": "sqlite+pysqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_savers: WeakSet[Any] = WeakSet()


class InDoubt(OSError):
    """The server fell silent during a commit, so the write may or may not have been made."""


def may_have_saved() -> bool:
    """Whether the running task, which is one interaction's, has written anything."""
    return asyncio.current_task() in _savers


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
    elif mode := url.query.get("sslmode"):
        # Hosting services hand out URLs with libpq's name for this.
        url = url.difference_update_query(["sslmode"]).update_query_dict({"ssl": str(mode)})
    return url.set(drivername=_DRIVERS[backend])


class Database:
    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._backend = Sqlite(self.url) if self.is_sqlite else Postgres(self.url)
        self._waiting: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._writing: asyncio.Task[None] | None = None

    def __str__(self) -> str:
        if self.is_sqlite:
            return str(self.url.database)
        shown = self.url.set(drivername="postgresql").difference_update_query(["password"])
        return shown.render_as_string()

    async def open(self) -> None:
        await self._backend.open()

    async def close(self) -> None:
        if self._writing:
            await asyncio.wait([self._writing])
        await self._backend.close()

    async def read(
        self, query: Executable, values: Mapping[str, Any] | None = None
    ) -> Sequence[RowMapping]:
        return await self._backend.run(
            lambda connection: connection.execute(query, values).mappings().all(), writing=False
        )

    async def read_one(self, query: Executable, values: Mapping[str, Any]) -> RowMapping | None:
        """For a query that finds its row by an index."""
        return await self._backend.glance(
            lambda connection: connection.execute(query, values).mappings().first()
        )

    async def write(self, work: Work[T]) -> T:
        """Runs `work` in a transaction, which has reached the disk when this returns.

        It may be run on another thread, and again after a rollback, so it must change nothing
        but the database.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        self._writing = self._writing or asyncio.create_task(self._write_all())
        try:
            result = await done
        except InDoubt:
            _savers.add(asyncio.current_task())
            raise
        _savers.add(asyncio.current_task())
        return result

    async def execute(self, statement: Executable) -> int:
        """Runs one writing statement, and gives the number of rows that it changed."""
        return await self.write(lambda connection: connection.execute(statement).rowcount)

    async def _write_all(self) -> None:
        try:
            while batch := self._waiting[:LARGEST_BATCH]:
                del self._waiting[:LARGEST_BATCH]
                await self._write_batch(batch)
        finally:
            self._writing = None

    async def _write_batch(self, batch: list[tuple[Work[Any], asyncio.Future[Any]]]) -> None:
        works = [work for work, _ in batch]
        try:
            results = await self._backend.run(lambda c: _together(c, works), writing=True)
        except Exception as error:
            for _, done in batch:
                if not done.cancelled():
                    done.set_exception(error)
            return
        if results is None:
            for write in batch:
                await self._write_batch([write])
            return
        for (_, done), result in zip(batch, results, strict=True):
            if not done.cancelled():
                done.set_result(result)


def _together(connection: Connection, works: Sequence[Work[Any]]) -> list[Any] | None:
    """None if one of several failed, and so each has to be tried alone."""
    with connection.begin() as transaction:
        try:
            results = [work(connection) for work in works]
        except Exception:
            if len(works) == 1:
                raise
            transaction.rollback()
            return None
        try:
            transaction.commit()
        except Exception as error:
            if connection.dialect.name == "sqlite":
                raise
            raise InDoubt from error
    return results


def upsert(connection: Connection, table: Table, **row: Any) -> None:
    """Inserts the row, or else sets the given columns in the one with its primary key."""
    connection.execute(_upsert(connection.dialect.name, table, tuple(row)), row)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Executable:
    insert = (sqlite if dialect == "sqlite" else postgresql).insert(table)
    statement: Executable = insert.on_conflict_do_update(
        index_elements=list(table.primary_key),
        set_={column: insert.excluded[column] for column in columns},
    )
    return statement
