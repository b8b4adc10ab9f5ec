"""What a player last brought to a game, kept on the shelf to be offered in their next lobby."""

from typing import Any

from bot.kit.cards import Card
from bot.match import backing, lobby
from bot.match.sitting import Caller, Sitting
from bot.storage.shelf import Rewrite

NAME = "Last played"


async def recall(sitting: Sitting, caller: Caller, options: Any = None) -> None:
    """Reads all that a lobby needs from the shelf."""
    await backing.load(sitting, options)
    if kind := sitting.presenter.last_entry:
        saved, _ = await sitting.matches.shelf.as_stored(kind, caller.id, NAME)
        sitting.recalled = saved and saved.thing


async def begin(sitting: Sitting, caller: Caller) -> Card | None:
    """Begins the match, and in the same transaction keeps each player's entry."""
    presenter, before = sitting.presenter, lobby.lobby_of(sitting)
    refusal = lobby.begin(sitting, caller)
    if refusal is None and (kind := presenter.last_entry):
        for user in sitting.sheet.users():
            own = sitting.sheet.seats_of(user)
            for seat in [seat for seat in own if presenter.worth_keeping(before, seat)][:1]:
                _, stored = await sitting.matches.shelf.as_stored(kind, user, NAME)
                sitting.change.settled.append(
                    Rewrite(kind, user, NAME, stored, before.entries[seat])
                )
    return refusal
