"""Times are stored as whole seconds since 1970."""

from datetime import UTC, datetime

import discord

from bot.text import timestamp

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def now() -> int:
    # Discord's helper, unlike time.time(), follows a simulator's clock.
    return int(discord.utils.utcnow().timestamp())


def shown(moment: int, style: str = "R") -> str:
    return timestamp(datetime.fromtimestamp(moment, UTC), style)
