"""Players who press on through crashes, and the audit of what those crashes may have cost."""

import asyncio
import json
import re
from collections import Counter
from contextlib import suppress
from copy import copy

from sqlalchemy import select, text

from bot.model.export import discrepancies, read_export
from bot.storage.schema import log, matches, outbox
from tests.loopback.launcher import PATIENCE
from tests.loopback.table import Table

_COPY_THE_LETTER = "INSERT INTO ever_owed VALUES (NEW.letter);"
_ON_EACH_LETTER = "CREATE TRIGGER watch AFTER INSERT ON outbox FOR EACH ROW"
_TRIGGERS = {
    "sqlite": [f"{_ON_EACH_LETTER} BEGIN {_COPY_THE_LETTER} END"],
    "postgresql": [
        "CREATE FUNCTION watch() RETURNS trigger LANGUAGE plpgsql "
        f"AS 'BEGIN {_COPY_THE_LETTER} RETURN NEW; END'",
        f"{_ON_EACH_LETTER} EXECUTE FUNCTION watch()",
    ],
}
COMPARED = 1_000
"""Characters of each letter. A long one is abridged further on."""


class StubbornTable(Table):
    """When nothing seems to happen, they press the very same button again."""

    async def insist(self, send):
        since = self.position
        while self.position <= since:
            await send()
            with suppress(TimeoutError):
                await self.moved_on(since, patience=0.25)

    async def insist_on(self, person, label):
        drawn = copy(self.question)
        await self.insist(lambda: self.press(person, label, as_drawn=drawn))

    async def play(self, game, rest, options):
        host, guest = self.people
        await self.insist(lambda: self.slash(host, f"{game} start", **options))
        await self.insist_on(guest, "Join")
        await self.insist_on(host, "Begin")
        while not self.over:
            await self.insist_on(self.owing, "Auto")
            self.moves += 1
            await asyncio.sleep(rest)


class Ordeal:
    def __init__(self, stand_in, database):
        self.stand_in, self.database = stand_in, database
        self.tables = []
        self.counts = Counter()
        self.wrongs = []
        self._logged = {}
        self._playing = []
        self._going_on = True

    async def __aenter__(self):
        def watch(connection):
            connection.execute(text("CREATE TABLE ever_owed (letter TEXT)"))
            for statement in _TRIGGERS[connection.dialect.name]:
                connection.execute(text(statement))

        await self.database.write(watch)
        return self

    async def __aexit__(self, *_):
        for task in self._playing:
            task.cancel()

    def keep_playing(self, game, shard=0, rest=0, **options):
        async def match_after_match():
            while self._going_on:
                self.tables.append(table := StubbornTable(self.stand_in, shard=shard))
                await table.play(game, rest, options)

        self._playing.append(asyncio.create_task(match_after_match()))

    def moves(self, shard=None):
        return sum(table.moves for table in self.tables if shard in (None, table.shard))

    async def after_a_kill(self):
        """All that was announced is stored, and all that was stored before is unchanged."""
        self.stand_in.lapse_nonces()
        announced = [table.position for table in self.tables if table.question]
        stored = await self.database.read(select(matches.c.id, matches.c.revision))
        revisions = {row["id"]: row["revision"] for row in stored}
        for match, revision in announced:
            if revisions.get(match, 0) < revision:
                self.wrongs.append(f"Revision {revision} of {match} was announced, and is lost")
        lines = await self.database.read(select(log.c.match, log.c.line, log.c.action, log.c.dice))
        logged = {(row["match"], row["line"]): (row["action"], row["dice"]) for row in lines}
        for line, move in self._logged.items():
            if logged.get(line) != move:
                self.wrongs.append(f"Line {line} was lost or rerolled")
        self._logged = logged
        self.counts["letters owed at a kill"] += len(await self.database.read(select(outbox)))

    async def audit(self):
        """Lets the matches finish, and gives all that went wrong."""
        self._going_on = False
        await self._play_out()
        async with asyncio.timeout(PATIENCE):
            while await self.database.read(select(outbox)):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        await self.after_a_kill()
        await self._each_press_made_one_move()
        await self._each_letter_arrived()
        for table in self.tables:
            export = read_export(json.dumps(await table.export()).encode())
            self.wrongs += discrepancies(export)
            self.counts["exports verified"] += 1
            self.counts["dice verified"] += sum(len(move.dice) for move in export.moves)
        return self.wrongs

    async def _play_out(self):
        """Patience counts only from here, since kills can keep a table waiting for any time."""
        moves = None
        while moves != (moves := self.moves()):
            ended, playing = await asyncio.wait(self._playing, timeout=PATIENCE)
            await asyncio.gather(*ended)
        assert not playing, f"stuck at {[one.question for one in self.tables if not one.over]}"

    async def _each_press_made_one_move(self):
        pressed = select(log.c.match, log.c.revision).where(log.c.cause == "player").distinct()
        made = Counter(row["match"] for row in await self.database.read(pressed))
        for table in self.tables:
            if made[table.position[0]] != table.moves:
                self.wrongs.append(f"{table.moves} presses made {made[table.position[0]]} moves")
        self.counts["moves"] = self.moves()

    async def _each_letter_arrived(self):
        owed, to_be_posted = Counter(), Counter()
        for row in await self.database.read(text("SELECT letter FROM ever_owed")):
            letter = json.loads(row["letter"])
            card, user = letter["card"], letter["user"]
            words = "\n".join(
                filter(None, [letter["call"], card["title"], "\n".join(card["lines"])])
            )
            where = self.stand_in.inbox(user).id if user else letter["channel"]
            owed[where, _compared(words)] += 1
            to_be_posted[where, _compared(words)] += letter["errand"] != "tick"
            self.counts["DMs" if user else "posts and edits"] += 1
        channels = self.stand_in.channels.values()
        arrived = Counter((one.id, _compared(words)) for one in channels for words in one.shown)
        posted = Counter((one.id, _compared(words)) for one in channels for words in one.posted)
        self.wrongs += [f"This never arrived: {words}" for _, words in owed - arrived]
        self.counts["visible duplicates"] = (posted - to_be_posted).total()


def _compared(words):
    """Without links, since that to the open question is filled in at delivery."""
    return re.sub(r"https://[\w./@]+", "", words)[:COMPARED]
