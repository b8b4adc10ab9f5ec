"""Putting a roster on the shelf, never over another without its owner's word."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from bot import clock
from bot.kit.saved import Kind, Saved
from bot.storage.shelf import Shelf
from cogs.mordheim.campaign.shelved import WARBANDS
from rules.core import PlayerText, Refusal, Value
from rules.mordheim.campaign.books import Books, KeptRoster
from rules.mordheim.campaign.town import edited
from rules.mordheim.rosters.listing import FileReading
from rules.mordheim.rosters.roster import LONGEST_NAME, Roster


class Unsaved(Value):
    """A roster whose name is in use. It waits here, since a button cannot carry it."""

    roster: Roster
    books: Books | None = None
    """A download brings its own."""
    faults: tuple[PlayerText, ...] = ()


UNSAVED = Kind("mordheim.unsaved", "roster", Unsaved, largest=WARBANDS.largest)


@dataclass
class Saver:
    shelf: Shelf
    user: int

    async def called(self, name: str) -> Saved[KeptRoster] | None:
        return (await self.shelf.as_stored(WARBANDS, self.user, name))[0]

    async def save(self, roster: Roster, *, over: Saved[KeptRoster] | None = None) -> int:
        """A warband that is saved over keeps its books."""
        if over is None:
            return await self.shelf.save(WARBANDS, self.user, roster.name, KeptRoster.of(roster))
        namesake = await self.called(roster.name)
        if namesake and namesake.id != over.id:
            raise Refusal(f"You already have a warband called {namesake.name}. Pick another name.")
        saved = await self.change(over.id, lambda _: roster)
        if saved.name != roster.name:
            await self.shelf.save(WARBANDS, self.user, roster.name, saved.thing, over=over.id)
        return over.id

    async def change(self, saved: int, change: Callable[[KeptRoster], Roster]) -> Saved[KeptRoster]:
        now = clock.now()
        return await self.shelf.change(
            WARBANDS, self.user, saved, lambda kept: edited(kept, change(kept), now)
        )

    async def hold(self, reading: FileReading) -> int:
        """One waits at a time, under a new id, so that an old button cannot save a later one."""
        await self.drop_unsaved()
        books = reading.roster.books if isinstance(reading.roster, KeptRoster) else None
        unsaved = Unsaved(roster=reading.roster, books=books, faults=reading.faults)
        return await self.shelf.save(UNSAVED, self.user, "Not saved yet", unsaved)

    async def drop_unsaved(self) -> None:
        for unsaved in await self.shelf.within_reach(UNSAVED, self.user):
            await self.shelf.delete(UNSAVED, self.user, unsaved.id)

    async def settle(self, held: str, *, replace: bool) -> tuple[FileReading, int]:
        """Saves the roster that waits: over its namesake, or else under a numbered name."""
        unsaved = await self.shelf.find(UNSAVED, self.user, None, held)
        if unsaved is None:
            raise Refusal("That question is closed. /mordheim warbands shows what is saved.")
        roster = unsaved.thing.roster
        if unsaved.thing.books is not None:
            roster = KeptRoster(**dict(roster), books=unsaved.thing.books)
        if not replace:
            roster = roster.model_copy(update={"name": await self._free_name(roster.name)})
        saved = await self.save(roster, over=await self.called(roster.name))
        await self.drop_unsaved()
        return FileReading(roster, unsaved.thing.faults), saved

    async def _free_name(self, wanted: str) -> str:
        name, numbers = wanted, count(2)
        while await self.called(name):
            name = f"{wanted[: LONGEST_NAME - 4].strip()} {next(numbers)}"
        return name
