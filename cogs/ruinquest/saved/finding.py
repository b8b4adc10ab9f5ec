"""Wherever a command asks for a figure, it takes a saved one, a ready-made one or a description."""

from contextlib import suppress
from functools import cache

import discord
from discord import app_commands

from bot import replies
from bot.storage.shelf import Kind, Saved, Shelf
from bot.text import tidy
from cogs.ruinquest.wording.figures import summary
from rules.core import Refusal
from rules.ruinquest.figures.figure import Figure
from rules.ruinquest.figures.warbands import READY_MADE, ready_made
from rules.ruinquest.notation.figures import read_figure

FIGURES = Kind("ruinquest.figure", "figure", Figure)
GONE = "That figure has been deleted, or is not shared here. /ruinquest figures lists yours."


@cache
def _ready_made() -> dict[str, Figure]:
    members = (member for people in READY_MADE for member in ready_made(people).members)
    return {member.figure.name.casefold(): member.figure for member in members}


async def saved_figure(
    shelf: Shelf, interaction: discord.Interaction, wanted: str
) -> Saved[Figure]:
    if saved := await shelf.find(FIGURES, interaction.user.id, interaction.guild_id, wanted):
        return saved
    raise Refusal(GONE)


async def _known(shelf: Shelf, interaction: discord.Interaction, text: str) -> Figure | None:
    """A saved or ready-made figure. A phone may send the whole label of the choice picked."""
    for wanted in dict.fromkeys((tidy(text), tidy(text).rpartition(" · ")[0])):
        saved = await shelf.find(FIGURES, interaction.user.id, interaction.guild_id, wanted)
        if figure := saved.thing if saved else _ready_made().get(wanted.casefold()):
            return figure
    return None


def _described(text: str) -> Figure:
    text = tidy(text)
    if not text or (text.isdecimal() and len(text) > 4):
        raise Refusal(GONE)
    try:
        figure = read_figure(text)
    except Refusal as refusal:
        raise Refusal(f"No saved figure has that name, so I read it as words.\n{refusal}") from None
    return (
        figure
        if figure.people or figure.rank != "warrior"
        else figure.changed(name=f"RF {figure.rf}")
    )


async def any_figure(shelf: Shelf, interaction: discord.Interaction, text: str) -> Figure:
    return await _known(shelf, interaction, text) or _described(text)


async def suggest(
    shelf: Shelf, interaction: discord.Interaction, typed: str, *, saved_only: bool = False
) -> list[app_commands.Choice[str]]:
    shelved = await shelf.within_reach(FIGURES, interaction.user.id, interaction.guild_id)
    known = [(str(saved.id), saved.thing) for saved in shelved]
    if not saved_only:
        taken = {saved.name.casefold() for saved in shelved}
        known += [(one.name, one) for key, one in _ready_made().items() if key not in taken]
    words = tidy(typed).casefold().split()
    labelled = ((f"{figure.name} · {summary(figure)}", value) for value, figure in known)
    found = [pair for pair in labelled if all(word in pair[0].casefold() for word in words)]
    named = [pair for pair in found if pair[0].casefold().startswith(" ".join(words))]
    if words and not saved_only:
        with suppress(Refusal):
            named.append((f"As described: {summary(read_figure(typed))}", tidy(typed)))
    return replies.suggestions(dict.fromkeys([*named, *found]))
