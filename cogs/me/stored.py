"""Everything that is stored about one person."""

import json
from typing import Any

from bot.host import Host
from bot.match import privacy


async def gather(host: Host, user: int) -> dict[str, Any]:
    preferences = (await host.people.preferences([user]))[user]
    letterbox = await host.people.letterbox(user)
    return {
        "user": str(user),
        "reminders": preferences.model_dump(mode="json"),
        "dm_channel": letterbox.channel and str(letterbox.channel),
        "dms_closed_in_match": letterbox.closed_in and str(letterbox.closed_in),
        "saved": [
            {
                "kind": row["kind"],
                "name": row["name"],
                "shared_with_server": row["shared_with"] and str(row["shared_with"]),
                "content": json.loads(row["thing"]),
            }
            for row in await host.shelf.everything_of(user)
        ],
        "matches": [
            await privacy.stored_about(await host.referee.look(channel, match), user)
            for match, channel in await host.matches.places_of(user, playing_only=False)
        ],
    }


async def erase(host: Host, user: int) -> int:
    """Gives the number of matches that the user was taken out of. It is safe to run again."""
    places = await host.matches.places_of(user, playing_only=False)
    for match, channel in places:
        ours = (await host.referee.look(channel, match)).match.guild in host.shards
        await host.referee.sit(
            channel,
            match,
            lambda sitting: privacy.forget(sitting, user),
            host.delivery.dispatch if ours else None,
        )
    await host.shelf.clear(user)
    await host.people.forget(user)
    return len(places)
