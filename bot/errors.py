"""The one error handler, for commands, presses and timers alike."""

import logging
import secrets
import traceback

import discord
from discord import app_commands

from bot import replies
from bot.presenter import refusal_card
from rules.core import Refusal

log = logging.getLogger(__name__)


def record_fault(error: BaseException, doing: str) -> str:
    """Logs a fault, and gives the reference under which the operator can find it.

    An exception's own message may quote a stored value, such as a hand of counters, so only the
    types and places are logged, with the codes that the database and Discord give.
    """
    reference = secrets.token_hex(4)
    lines = []
    cause: BaseException | None = error
    while cause is not None:
        lines += [*traceback.format_tb(cause.__traceback__), _name_of(cause) + "\n"]
        cause = cause.__cause__
    report = "".join(lines).rstrip()
    log.error("Fault %s while %s\n%s", reference, doing, report, extra={"fault": error})
    return reference


def _name_of(error: BaseException) -> str:
    name = type(error).__qualname__
    if isinstance(error, discord.HTTPException | discord.ClientException | OSError):
        return f"{name}: {error}"
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    return f"{name}: {code}" if code else name


async def apologise(interaction: discord.Interaction, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        error = Refusal("That command has changed. Reload Discord and type it again.")
    if not isinstance(error, Refusal):
        reference = record_fault(error, f"answering in channel {interaction.channel_id}")
        error = Refusal(
            "Something went wrong on my side, and nothing has changed. Try again; if it keeps "
            f"happening, give whoever runs this bot the reference {reference}."
        )
    try:
        if interaction.type is not discord.InteractionType.autocomplete:
            await replies.send(interaction, refusal_card(error))
    except (discord.HTTPException, OSError) as failure:
        log.warning("A refusal could not be shown: %s", _name_of(failure))
