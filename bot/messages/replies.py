"""Answers to an interaction, each right whether or not it has been acknowledged already."""

from collections.abc import Iterable

import aiohttp
import discord
from discord import app_commands

from bot.kit.address import Address
from bot.kit.cards import Card, Form
from bot.kit.text import clip, tidy
from bot.messages.controls import build_modal
from bot.messages.render import Message, render

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""All the ways in which a call to Discord fails, timeouts included."""

_THINKING = "thinking privately"
"""In `Interaction.extras` while a placeholder waits to be filled: whether that is private."""


async def acknowledge(interaction: discord.Interaction, *, private: bool = True) -> None:
    """Call it before anything slow. A press is deferred as an update, so it shows nothing."""
    if interaction.response.is_done():
        return
    if interaction.message is not None:
        await interaction.response.defer()
    else:
        await interaction.response.defer(ephemeral=private, thinking=True)
        interaction.extras[_THINKING] = private


async def send(
    interaction: discord.Interaction, card: Card, address: Address = "", *, private: bool = True
) -> None:
    """A new message. `address` is the route that its controls answer to."""
    if card.picture:
        await acknowledge(interaction, private=private)
    message = await _render(interaction, card, address)
    if not interaction.response.is_done():
        await interaction.response.send_message(**message.to_send(), ephemeral=private)
        return
    thinking_privately = interaction.extras.pop(_THINKING, None)
    if thinking_privately == private:
        await interaction.edit_original_response(**message.to_edit())
        return
    if thinking_privately is not None:
        # A follow-up would fill the placeholder and take on its audience, so that goes first.
        await interaction.edit_original_response(content="…")
        await interaction.delete_original_response()
    await interaction.followup.send(**message.to_send(), ephemeral=private)


async def update(interaction: discord.Interaction, card: Card, address: Address = "") -> None:
    """Redraws the message that was pressed, for whoever can see that message."""
    if card.picture:
        await acknowledge(interaction)
    message = await _render(interaction, card, address)
    if interaction.response.is_done():
        await interaction.edit_original_response(**message.to_edit())
    else:
        await interaction.response.edit_message(**message.to_edit())


async def show(interaction: discord.Interaction, card: Card, address: Address = "") -> None:
    """A private panel: in place of the private message that was pressed, or else a new one."""
    await (update if on_panel(interaction) else send)(interaction, card, address)


async def ask(interaction: discord.Interaction, form: Form, address: Address) -> None:
    """A form has to be the first response."""
    await interaction.response.send_modal(build_modal(form, address))


def on_panel(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def suggestions(found: Iterable[tuple[str, str]]) -> list[app_commands.Choice[str]]:
    """Autocomplete choices from (label, value) pairs, within Discord's limits."""
    return [
        app_commands.Choice(name=clip(tidy(label), 100) or "…", value=value)
        for label, value in found
        if 0 < len(value) <= 100
    ][:25]


def permissions_in(interaction: discord.Interaction) -> discord.Permissions | None:
    return interaction.app_permissions if interaction.guild_id else None


async def _render(interaction: discord.Interaction, card: Card, address: Address) -> Message:
    return await render(card, address, permissions=permissions_in(interaction))
