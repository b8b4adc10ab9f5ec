"""What the commands share."""

import discord
from discord import app_commands

from cogs.board.commands import BoardCog
from cogs.ruinquest.quick.attacks import LONGEST_LABEL
from cogs.ruinquest.saved.finding import find, suggest
from cogs.ruinquest.skirmish.presenter import PRESENTER
from cogs.ruinquest.table.presenter import TABLE_PRESENTER
from rules.ruinquest.figures.figure import MOST_RF, Figure
from rules.ruinquest.table.fight import Fight

RF = app_commands.Range[int, 1, MOST_RF]
Label = app_commands.Range[str, 1, LONGEST_LABEL]
FigureText = app_commands.Range[str, 1, 400]

FIGURE_HELP = "A saved or ready-made figure, or words such as: Humakt initiate, RF 7, dodge"
LABEL_HELP = "A few words to show with the roll"
NATURALS_HELP = "As printed, a 1 misses and a 10 hits. Swapped, a 1 hits and a 10 misses."
MORALE_HELP = "Whether a side at half losses may flee (yes)"
LUNARS_HELP = "Whether Lunars count as chaos (no)"
GLOWLINE_HELP = "Inside the Glowline, Lunar weapons and armour count as iron"
NOT_AT_THE_TABLE = "-# A roll apart: the fight at this table is unchanged."


class Commands(BoardCog):
    presenter = PRESENTER

    async def figure_named(self, interaction: discord.Interaction, text: str) -> Figure:
        return (await find(self.host.shelf, interaction, text)).figure

    async def fight_here(self, interaction: discord.Interaction) -> Fight | None:
        """The fight at this channel's table, once it has begun."""
        desk = await self.host.peek(interaction, TABLE_PRESENTER) if interaction.guild_id else None
        return desk.view().fight if desk else None

    async def suggest_figures(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest(self.host.shelf, interaction, typed)
