"""What it means when Discord does not take a message."""

import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.messages import replies
from bot.messages.fallback import LOCKED_THREAD

UNKNOWN_CHANNEL = 10003
OPENING_DMS_TOO_FAST = 40003
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013


def will_pass(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        # A 401 means that the token was reset. The letter waits for the new one.
        busy = error.status in (401, 429) or error.code == OPENING_DMS_TOO_FAST
        return busy or error.status >= 500
    return isinstance(error, (*replies.UNDELIVERED, SQLAlchemyError))


def may_take_less(error: discord.HTTPException) -> bool:
    """Whether a message may get through without its files or its embed. Discord has more reasons
    to forbid one than it lists, so only those known to shut the whole channel say no."""
    return error.status == 403 and error.code not in (MISSING_ACCESS, LOCKED_THREAD)
