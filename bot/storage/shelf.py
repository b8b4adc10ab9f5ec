"""Things that players save for reuse, such as rosters and figures."""

import logging
import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pydantic import ValidationError
from sqlalchemy import (
    ColumnElement,
    Connection,
    RowMapping,
    and_,
    delete,
    insert,
    or_,
    select,
    update,
)

from bot.kit import throttle
from bot.kit.saved import LARGEST, Kind, Saved
from bot.kit.text import tidy
from bot.storage.database import Database
from bot.storage.schema import shelf
from rules.core import Model, Refusal
from rules.core.typed import meant

__all__ = ["LARGEST", "MOST_OF_A_KIND", "Kind", "Rewrite", "Saved", "Shelf"]

log = logging.getLogger(__name__)

ThingT = TypeVar("ThingT", bound=Model)

MOST_OF_A_KIND = 100


@dataclass(frozen=True)
class Rewrite:
    """A thing's new content, for someone else's transaction to save."""

    kind: Kind[Any]
    owner: int
    name: str
    expected: str | None
    """What was stored when it was read, or None if there was no such thing."""
    thing: Model

    def write(self, connection: Connection) -> bool:
        """False if it has changed since it was read."""
        row = _row(self.name, self.thing)
        if self.expected is None:
            _insert(connection, self.kind, self.owner, row)
            return True
        same = and_(_named(self.kind, self.owner, self.name), shelf.c.thing == self.expected)
        return bool(
            connection.execute(update(shelf).where(same).values(thing=row["thing"])).rowcount
        )


class Shelf:
    """Names are unique for each owner and kind, whatever their case or spacing."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._throttle = throttle.for_saving()

    async def save(
        self, kind: Kind[ThingT], owner: int, name: str, thing: ThingT, *, over: int | None = None
    ) -> int:
        """Saves over the owner's thing of that name, or of the id `over`, and gives its id."""
        name = tidy(name)
        row = _row(name, thing)
        if not name:
            raise Refusal(f"A saved {kind.noun} needs a name.")
        _require_room(kind, row["thing"])
        self._throttle.spend(owner)

        def work(connection: Connection) -> int:
            mine = select(shelf.c.key, shelf.c.id).where(_owned(kind, owner))
            ids = {found.key: found.id for found in connection.execute(mine)}
            namesake: int | None = ids.get(row["key"])
            target = over if over in ids.values() else namesake
            if namesake not in (None, target):
                raise Refusal(f"You already have a {kind.noun} called {name}. Pick another name.")
            if target is not None:
                connection.execute(update(shelf).where(shelf.c.id == target).values(row))
                return target
            if len(ids) >= MOST_OF_A_KIND:
                raise Refusal(
                    f"You can save {MOST_OF_A_KIND} of these. Delete a {kind.noun} first."
                )
            return _insert(connection, kind, owner, row)

        return await self._database.write(work)

    async def change(
        self, kind: Kind[ThingT], owner: int, id_: int, change: Callable[[ThingT], ThingT]
    ) -> Saved[ThingT]:
        """Reads, changes and saves as one step. `change` is pure, and may raise a Refusal."""

        def work(connection: Connection) -> Saved[ThingT]:
            this = and_(_owned(kind, owner), shelf.c.id == id_)
            rows = connection.execute(select(shelf).where(this).with_for_update()).mappings().all()
            if (saved := next(_readable(kind, rows), None)) is None:
                raise Refusal(f"That {kind.noun} is no longer saved, so nothing has changed.")
            thing = change(saved.thing)
            _require_room(kind, stored := thing.model_dump_json())
            connection.execute(update(shelf).where(this).values(thing=stored))
            return replace(saved, thing=thing)

        return await self._database.write(work)

    async def as_stored(
        self, kind: Kind[ThingT], owner: int, name: str
    ) -> tuple[Saved[ThingT] | None, str | None]:
        """The owner's thing of that name, and its stored text for a `Rewrite` to expect."""
        rows = await self._database.read(select(shelf).where(_named(kind, owner, name)))
        return next(_readable(kind, rows), None), rows[0]["thing"] if rows else None

    async def all_of(self, kind: Kind[ThingT]) -> list[Saved[ThingT]]:
        """Whoever owns them. It reads the whole shelf, so it is for rare jobs such as privacy."""
        rows = await self._database.read(select(shelf).where(shelf.c.kind == kind.key))
        return list(_readable(kind, rows))

    async def within_reach(
        self, kind: Kind[ThingT], user: int, guild: int | None = None
    ) -> list[Saved[ThingT]]:
        """The user's own things by name, and then those that others share with the server."""
        query = select(shelf).where(_reachable(kind, user, guild))
        rows = await self._database.read(query.order_by(shelf.c.owner != user, shelf.c.key))
        return list(_readable(kind, rows))

    async def find(
        self, kind: Kind[ThingT], user: int, guild: int | None, wanted: int | str
    ) -> Saved[ThingT] | None:
        """A thing within reach, by its id or its name however typed. The user's own is first."""
        text = tidy(str(wanted))
        named = shelf.c.key == text.casefold()
        if text.isdecimal() and len(text) <= 12:
            named = or_(named, shelf.c.id == int(text))
        query = select(shelf).where(_reachable(kind, user, guild), named)
        rows = await self._database.read(query.order_by(shelf.c.owner != user).limit(1))
        if rows or text.isdecimal():
            return next(_readable(kind, rows), None)
        # Stored keys keep their accents and quotes, so that René and Rene can both be saved.
        names = select(shelf.c.id, shelf.c.name).where(_reachable(kind, user, guild))
        rows = await self._database.read(names.order_by(shelf.c.owner != user, shelf.c.key))
        alike = meant(text, {row["id"]: row["name"] for row in rows}, partly=False)
        return await self.find(kind, user, guild, alike[0]) if alike else None

    async def share(self, kind: Kind[ThingT], owner: int, id_: int, guild: int | None) -> bool:
        """Shares a thing with one server, or with none. False if it is not the owner's."""
        statement = update(shelf).where(_owned(kind, owner), shelf.c.id == id_)
        return bool(await self._database.execute(statement.values(shared_with=guild)))

    async def delete(self, kind: Kind[ThingT], owner: int, id_: int) -> bool:
        statement = delete(shelf).where(_owned(kind, owner), shelf.c.id == id_)
        return bool(await self._database.execute(statement))

    async def everything_of(self, owner: int) -> list[RowMapping]:
        return list(await self._database.read(select(shelf).where(shelf.c.owner == owner)))

    async def clear(self, owner: int) -> None:
        await self._database.execute(delete(shelf).where(shelf.c.owner == owner))


def _row(name: str, thing: Model) -> dict[str, str]:
    return {"name": tidy(name), "key": tidy(name).casefold(), "thing": thing.model_dump_json()}


def _require_room(kind: Kind[ThingT], stored: str) -> None:
    if len(stored) > kind.largest:
        raise Refusal(f"That {kind.noun} is too large to save. Shorten it.")


def _insert(connection: Connection, kind: Kind[ThingT], owner: int, row: dict[str, str]) -> int:
    new = secrets.randbelow(10**12)
    connection.execute(insert(shelf).values(id=new, owner=owner, kind=kind.key, **row))
    return new


def _named(kind: Kind[ThingT], owner: int, name: str) -> ColumnElement[bool]:
    return and_(_owned(kind, owner), shelf.c.key == tidy(name).casefold())


def _owned(kind: Kind[ThingT], owner: int) -> ColumnElement[bool]:
    return and_(shelf.c.owner == owner, shelf.c.kind == kind.key)


def _reachable(kind: Kind[ThingT], user: int, guild: int | None) -> ColumnElement[bool]:
    if guild is None:
        return _owned(kind, user)
    return or_(_owned(kind, user), and_(shelf.c.shared_with == guild, shelf.c.kind == kind.key))


def _readable(kind: Kind[ThingT], rows: Iterable[RowMapping]) -> Iterator[Saved[ThingT]]:
    for row in rows:
        try:
            thing = kind.model.model_validate_json(row["thing"])
        except ValidationError:
            log.warning("The saved %s %s cannot be read, and is left out", kind.noun, row["id"])
        else:
            yield Saved(row["id"], row["owner"], row["name"], row["shared_with"], thing)
