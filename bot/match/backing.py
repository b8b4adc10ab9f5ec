"""Reading the saved thing that a match is played for, and committing entries to it."""

import json
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from bot.kit.backing import Backed
from bot.kit.context import Lobby
from bot.match.sitting import Sitting
from bot.storage.shelf import Rewrite


async def load(sitting: Sitting, options: Any = None) -> None:
    """A new lobby gives its options, since it has none stored yet."""
    presenter, read = sitting.presenter, sitting.game.formats.options.validate_json
    if not isinstance(presenter, Backed):
        return
    try:
        options = options or read(json.dumps(sitting.sheet.options))
    except ValidationError:  # A damaged lobby must still be able to end.
        return
    if name := presenter.backer_name(options):
        kind, guild = presenter.backer_kind, sitting.match.guild
        saved, stored = await sitting.matches.shelf.as_stored(kind, guild, name)
        sitting.backer = Rewrite(kind, guild, name, stored, saved.thing) if saved else None


def commit(sitting: Sitting, lobby: Lobby[Any, Any], *, late: bool = False) -> Lobby[Any, Any]:
    """The lobby as it goes into play. If the backer changes meanwhile, nothing is saved."""
    presenter = sitting.presenter
    if not (isinstance(presenter, Backed) and presenter.backer_name(lobby.options)):
        return lobby
    committed = presenter.commit(lobby, late=late)
    assert sitting.backer
    sitting.change.settled.append(replace(sitting.backer, thing=committed.backer))
    return replace(lobby, options=committed.options, entries=committed.entries)
