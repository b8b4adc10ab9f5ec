"""A warband's name stands in its rivals' books, so its player can see that and take it out."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from bot.storage.shelf import Shelf
from cogs.mordheim.campaign.shelved import TRAYS, WARBANDS, Tray
from rules.core import Refusal
from rules.mordheim.campaign.books import Fought, KeptRoster, Rival, player_tag

FORGOTTEN = Rival(name="a forgotten warband")


def _theirs(battles: Iterable[Fought], user: int) -> list[tuple[Fought, Rival]]:
    return [
        (b, rival) for b in battles for rival in b.rivals if rival.tag == player_tag(b.key, user)
    ]


def _without(battle: Fought, user: int) -> Fought:
    tag = player_tag(battle.key, user)
    rivals = tuple(FORGOTTEN if rival.tag == tag else rival for rival in battle.rivals)
    return battle.model_copy(update={"rivals": rivals})


class RivalsBooks:
    key = "named_in_rivals_warbands"

    async def about(self, shelf: Shelf, user: int) -> Sequence[Any]:
        battles = [b for saved in await shelf.all_of(WARBANDS) for b in saved.thing.books.battles]
        battles += (home.battle for tray in await shelf.all_of(TRAYS) for home in tray.thing.sheets)
        found = {(battle.key, rival.name): battle.at for battle, rival in _theirs(battles, user)}
        return [{"battle": key, "at": at, "warband": name} for (key, name), at in found.items()]

    async def forget(self, shelf: Shelf, user: int) -> None:
        def in_tray(tray: Tray) -> Tray:
            sheets = (
                h.model_copy(update={"battle": _without(h.battle, user)}) for h in tray.sheets
            )
            return Tray(sheets=tuple(sheets))

        def in_books(kept: KeptRoster) -> KeptRoster:
            return kept.with_books(battles=tuple(_without(b, user) for b in kept.books.battles))

        # Trays first, since applying a sheet copies its names into the books.
        for tray in await shelf.all_of(TRAYS):
            if _theirs((home.battle for home in tray.thing.sheets), user):
                with suppress(Refusal):
                    await shelf.change(TRAYS, tray.owner, tray.id, in_tray)
        for saved in await shelf.all_of(WARBANDS):
            if _theirs(saved.thing.books.battles, user):
                with suppress(Refusal):
                    await shelf.change(WARBANDS, saved.owner, saved.id, in_books)
