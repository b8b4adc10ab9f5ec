"""Wherever a command asks for a figure, it takes a saved one, a ready-made one or a description."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

import discord
from discord import app_commands

from bot.kit.text import clip, length, tidy
from bot.messages import replies
from bot.storage.shelf import Kind, Shelf
from cogs.ruinquest.words.figures import summary
from rules.core import Refusal
from rules.core.typed import name_key, suggested
from rules.ruinquest.figures.figure import Figure
from rules.ruinquest.figures.warbands import READY_MADE, ready_made
from rules.ruinquest.notation.figures import read_figure, split_name

FIGURES = Kind("ruinquest.figure", "figure", Figure)
GONE = "That figure has been deleted, or is not shared here. /ruinquest figures lists yours."


class Found(NamedTuple):
    figure: Figure
    called: str
    """Its name, or the words that described it."""
    assumed: tuple[str, ...] = ()
    """Of shield and armour, those that the words left out."""


@cache
def _ready_made() -> dict[str, Figure]:
    members = (member for people in READY_MADE for member in ready_made(people).members)
    return {name_key(member.figure.name): member.figure for member in members}


async def _known(shelf: Shelf, interaction: discord.Interaction, text: str) -> Figure | None:
    """A saved or ready-made figure. A phone may send the whole label of the choice picked."""
    for wanted in dict.fromkeys((tidy(text), tidy(text).rpartition(" · ")[0])):
        saved = await shelf.find(FIGURES, interaction.user.id, interaction.guild_id, wanted)
        if figure := saved.thing if saved else _ready_made().get(name_key(wanted)):
            return figure
    return None


def described(text: str, *, target: bool = False) -> Found:
    """Reads `duck, RF 7`, or with a name `Quackjohn: duck, RF 7`."""
    name, words = split_name(text)
    attacking, defending = ("", words) if target else (words, "")
    figure, bare = (
        read_figure(attacking, name, equipped=equipped, defence=defending)
        for equipped in (True, False)
    )
    unsaid = {"shield": figure.traits != bare.traits, "armour": figure.armour != bare.armour}
    if not (name or figure.people or figure.rank != "warrior"):
        figure = figure.changed(name=f"RF {figure.rf}")
    return Found(figure, name or clip(words, 40), tuple(part for part in unsaid if unsaid[part]))


async def find(
    shelf: Shelf, interaction: discord.Interaction, text: str, *, target: bool = False
) -> Found:
    if figure := await _known(shelf, interaction, text):
        return Found(figure, figure.name)
    words = tidy(text)
    if not words or (words.isdecimal() and len(words) > 4):
        raise Refusal(GONE)
    try:
        return described(words, target=target)
    except Refusal as refusal:
        raise Refusal(f"No saved figure has that name, so I read it as words.\n{refusal}") from None


async def suggest(
    shelf: Shelf, interaction: discord.Interaction, typed: str, *, saved_only: bool = False
) -> list[app_commands.Choice[str]]:
    shelved = await shelf.within_reach(FIGURES, interaction.user.id, interaction.guild_id)
    known = [(str(saved.id), saved.thing) for saved in shelved]
    if not saved_only:
        taken = {name_key(saved.name) for saved in shelved}
        known += [(one.name, one) for key, one in _ready_made().items() if key not in taken]
    labels = {value: f"{figure.name} · {summary(figure)}" for value, figure in known}
    found = [(labels[value], value) for value in suggested(typed, labels)]
    named = [pair for pair in found if name_key(pair[0]).startswith(name_key(typed))]
    if tidy(typed) and not saved_only:
        with suppress(Refusal):
            text = tidy(typed)
            # The label reads as the value does, since a phone may send either.
            label = f"{text} · {summary(described(text).figure)}"
            named.append((label if length(label) <= 100 else text, text))
    return replies.suggestions(dict.fromkeys([*named, *found]))
