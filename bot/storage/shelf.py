"""Things that players save for reuse, such as rosters and figures."""

import logging
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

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
from bot.kit.text import tidy
from bot.storage.database import Database
from bot.storage.schema import shelf
from rules.core import Model, Refusal

log = logging.getLogger(__name__)

ThingT = TypeVar("ThingT", bound=Model)

MOST_OF_A_KIND = 100
LARGEST = 32_000


@dataclass(frozen=True)
class Kind(Generic[ThingT]):
    key: str
    """Stored with each thing, so it never changes."""
    noun: str
    model: type[ThingT]


@dataclass(frozen=True)
class Saved(Generic[ThingT]):
    id: int
    """At most 12 digits, to ride in a custom id or an autocomplete value."""
    owner: int
    name: str
    shared_with: int | None
    thing: ThingT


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
        row = {"name": name, "key": name.casefold(), "thing": thing.model_dump_json()}
        if not name:
            raise Refusal(f"A saved {kind.noun} needs a name.")
        if len(row["thing"]) > LARGEST:
            raise Refusal(f"That {kind.noun} is too large to save. Shorten it.")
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
            new = secrets.randbelow(10**12)
            connection.execute(insert(shelf).values(id=new, owner=owner, kind=kind.key, **row))
            return new

        return await self._database.write(work)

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
        """A thing within reach, by its id or else its name. The user's own comes first."""
        text = tidy(str(wanted))
        named = shelf.c.key == text.casefold()
        if text.isdecimal() and len(text) <= 12:
            named = or_(named, shelf.c.id == int(text))
        query = select(shelf).where(_reachable(kind, user, guild), named)
        rows = await self._database.read(query.order_by(shelf.c.owner != user).limit(1))
        return next(_readable(kind, rows), None)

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
