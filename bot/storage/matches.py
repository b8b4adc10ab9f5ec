"""Matches, their logs and who plays in them."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from sqlalchemy import (
    Connection,
    RowMapping,
    Select,
    bindparam,
    case,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from bot.model.letter import Letter
from bot.model.match import Line, Match, Sheet
from bot.storage.database import Database, InDoubt, upsert
from bot.storage.outbox import add_letters
from bot.storage.schema import log, matches, outbox, players, questions, results
from bot.storage.shards import Shards
from bot.storage.shelf import Rewrite, Shelf
from rules.core import Refusal

SECONDS_OF_DOUBT = 30

_BY_ID = select(matches).where(matches.c.id == bindparam("id"))
_LATEST = (
    select(matches)
    .where(matches.c.channel == bindparam("channel"))
    .order_by(matches.c.id.desc())
    .limit(1)
)
_UPDATE = update(matches).where(
    matches.c.id == bindparam("match"), matches.c.revision == bindparam("loaded")
)
_UNSEAT = update(players).where(players.c.match == bindparam("of")).values(playing=False)
_ADD_LINES = insert(log)
_AMEND_LINE = update(log).where(log.c.match == bindparam("of"), log.c.line == bindparam("which"))


class Conflict(Exception):
    """Someone else saved the match first, or opened one in its channel."""


class Unreadable(Refusal):
    """This release cannot make sense of a stored match, and can only abandon it."""

    def __init__(self, why: str, match: int, *, live: bool) -> None:
        super().__init__(why)
        self.match, self.live = match, live


@dataclass
class Change:
    """All that one sitting saves, in one transaction. `match` holds its new revision."""

    match: Match
    lines: list[Line] = field(default_factory=list)
    amended: list[Line] = field(default_factory=list)
    letters: list[Letter] = field(default_factory=list)
    reseated: bool = False
    finished: bool = False
    forgotten: int | None = None
    settled: list[Rewrite] = field(default_factory=list)


class Matches:
    def __init__(self, database: Database, shards: Shards) -> None:
        self._database = database
        self.shelf = Shelf(database)
        self._mine = shards.covers(matches.c.guild)

    async def by_id(self, match: int) -> Match | None:
        return await self._one(_BY_ID, id=match)

    async def latest_in(self, channel: int) -> Match | None:
        return await self._one(_LATEST, channel=channel)

    async def _one(self, query: Select[Any], **values: int) -> Match | None:
        row = await self._database.read_one(query, values)
        return _match(row) if row else None

    async def places_of(self, user: int, *, playing_only: bool) -> list[tuple[int, int]]:
        """The (match, channel) of each match that the user is playing in, or ever joined."""
        query = select(matches.c.id, matches.c.channel).join(
            players, players.c.match == matches.c.id
        )
        query = query.where(players.c.user == user).order_by(matches.c.id)
        rows = await self._database.read(query.where(players.c.playing) if playing_only else query)
        return [(row["id"], row["channel"]) for row in rows]

    async def log(self, match: int, *, with_states: bool = False) -> list[Line]:
        left_out = ("match",) if with_states else ("match", "before")
        query = select(*(column for column in log.c if column.name not in left_out))
        rows = await self._database.read(query.where(log.c.match == match).order_by(log.c.line))
        return [Line(**row) for row in rows]

    async def state_before(self, match: int, line: int) -> str:
        query = select(log.c.before).where(log.c.match == match, log.c.line == line)
        return str((await self._database.read(query))[0]["before"])

    async def due_by(self, moment: int) -> list[tuple[int, int]]:
        query = select(matches.c.id, matches.c.channel).where(matches.c.due <= moment, self._mine)
        return [(row["id"], row["channel"]) for row in await self._database.read(query)]

    async def timed_in(self, guild: int) -> list[tuple[int, int]]:
        query = select(matches.c.id, matches.c.channel).where(matches.c.due > 0)
        rows = await self._database.read(query.where(matches.c.guild == guild))
        return [(row["id"], row["channel"]) for row in rows]

    async def postpone(self, match: int, until: int) -> None:
        overdue = update(matches).where(matches.c.id == match, matches.c.due < until)
        await self._database.execute(overdue.values(due=until))

    async def abandon(self, match: int) -> None:
        """Ends a match without reading it. Its record stays, for the operator to look into."""
        ended = {"status": "ended", "live_channel": None, "deadline": None, "due": None}
        live = update(matches).where(matches.c.id == match, matches.c.live_channel.is_not(None))

        def work(connection: Connection) -> None:
            connection.execute(live.values(ended | {"revision": matches.c.revision + 1}))
            connection.execute(_UNSEAT, {"of": match})

        await self._database.write(work)

    async def erase(self, match: int) -> None:
        """For a match that cannot be read, and so cannot forget just one of its players."""

        def work(connection: Connection) -> None:
            connection.execute(delete(matches).where(matches.c.id == match))
            for table in (log, players, results, outbox, questions):
                connection.execute(delete(table).where(table.c.match == match))

        await self._database.write(work)

    async def next_due(self, after: int) -> int | None:
        query = select(func.min(matches.c.due).label("due"))
        rows = await self._database.read(query.where(matches.c.due > after, self._mine))
        due: int | None = rows[0]["due"]
        return due

    def stop_the_clocks(self, connection: Connection, since: int, until: int) -> None:
        """Gives every running deadline back the time for which the bot was down."""
        last_alive = case((matches.c.touched > since, matches.c.touched), else_=since)
        connection.execute(
            update(matches)
            .where(matches.c.due > 0, matches.c.deadline.is_not(None), self._mine)
            .values(
                deadline=matches.c.deadline + until - last_alive, revision=matches.c.revision + 1
            )
        )

    async def save(self, change: Change) -> None:
        try:
            await self._database.write(lambda connection: self._write(connection, change))
        except IntegrityError as error:
            raise Conflict from error
        except InDoubt:
            if not await self._landed(change.match):
                raise

    async def _landed(self, match: Match) -> bool:
        """Asks the server once it is back, so that a move that was saved is also announced."""
        for _ in range(SECONDS_OF_DOUBT):
            await asyncio.sleep(1)
            with suppress(SQLAlchemyError, OSError):
                stored = await self.by_id(match.id)
                return stored is not None and stored.revision == match.revision
        return False

    def _write(self, connection: Connection, change: Change) -> None:
        match = change.match
        row = vars(match) | {
            "sheet": match.sheet.model_dump_json(),
            "live_channel": match.channel if match.live else None,
        }
        if match.revision == 1:
            connection.execute(insert(matches), row)
        else:
            for fixed in ("id", "game", "guild", "channel"):
                del row[fixed]
            checked = row | {"match": match.id, "loaded": match.revision - 1}
            if not connection.execute(_UPDATE, checked).rowcount:
                raise Conflict
        if change.lines:
            rows = [vars(line) | {"match": match.id} for line in change.lines]
            connection.execute(_ADD_LINES, rows)
        if change.amended:
            rows = [vars(line) | {"of": match.id, "which": line.line} for line in change.amended]
            connection.execute(_AMEND_LINE, rows)
        add_letters(connection, change.letters)
        if change.reseated or change.finished:
            self._write_players(connection, change)
        if change.finished:
            _write_ending(connection, match)
        if not all(rewrite.write(connection) for rewrite in change.settled):
            raise Conflict

    def _write_players(self, connection: Connection, change: Change) -> None:
        match, sheet = change.match, change.match.sheet
        here = players.c.match == match.id
        # Those who gave up a seat keep their row, so that what they typed can still be found.
        connection.execute(_UNSEAT, {"of": match.id})
        if change.forgotten is not None:
            connection.execute(delete(players).where(here, players.c.user == change.forgotten))
        winners = (sheet.outcome or {}).get("winners", ())
        for user in {seat.user for seat in sheet.seats if seat.user is not None}:
            won = any(s in winners and not sheet.seats[s].guest for s in sheet.seats_of(user))
            row = {"name": sheet.name_of(user), "playing": match.live, "won": won}
            upsert(connection, players, match=match.id, user=user, **row)


def _write_ending(connection: Connection, match: Match) -> None:
    connection.execute(update(log).where(log.c.match == match.id).values(before=None))
    sheet = match.sheet
    if sheet.outcome is not None:
        connection.execute(
            insert(results).values(
                match=match.id,
                guild=match.guild,
                game=match.game,
                ended=match.touched,
                party_score=sheet.outcome["party_score"],
                computers=sheet.computers,
                undone_rolls=sheet.undone_rolls,
            )
        )


def _match(row: RowMapping) -> Match:
    columns = dict(row)
    live = columns.pop("live_channel") is not None
    try:
        columns["sheet"] = Sheet.model_validate_json(columns["sheet"])
    except ValidationError as error:
        why = "I cannot read what is stored about this match."
        raise Unreadable(why, row["id"], live=live) from error
    return Match(**columns)
