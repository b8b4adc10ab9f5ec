"""Which of a server's companies someone means, and what they may do with it."""

import discord

from bot.kit.saved import Saved
from bot.kit.text import length, tidy
from cogs.treasure_hunt.company.shelved import KeptCompany
from rules.core import Refusal
from rules.core.typed import meant
from rules.treasure_hunt.company.roster import COMPANY_NAME_LIMIT

Kept = Saved[KeptCompany]


def checked_name(typed: str) -> str:
    name = tidy(typed)
    if not 0 < length(name) <= COMPANY_NAME_LIMIT:
        raise Refusal(f"A company's name is 1 to {COMPANY_NAME_LIMIT} characters long.")
    return name


def named(saved: list[Kept], name: str) -> Kept | None:
    alike = meant(name, dict(enumerate(kept.thing.name for kept in saved)), partly=False)
    return saved[alike[0]] if alike else None


def at_hand(saved: list[Kept], interaction: discord.Interaction) -> Kept | None:
    """This channel's company, or else one that the person plays in: the liveliest of them."""
    here = (interaction.channel_id, getattr(interaction.channel, "parent_id", None))
    near = [kept for kept in saved if kept.thing.channel in here]
    own = [kept for kept in saved if kept.thing.quarry and kept.thing.knows(interaction.user.id)]
    return max(
        near or own,
        key=lambda kept: (bool(kept.thing.quarry), kept.thing.match or kept.thing.number),
        default=None,
    )


def moderates(interaction: discord.Interaction) -> bool:
    rights = interaction.permissions
    return rights.manage_messages or rights.manage_guild or rights.administrator


def require_authority(interaction: discord.Interaction, company: KeptCompany) -> None:
    user = interaction.user.id
    inherits = company.founder is None and company.knows(user)
    if not (user == company.founder or inherits or moderates(interaction)):
        raise Refusal("Only the company's founder, or a moderator, can rename or disband it.")
