"""/ruinquest table."""

import discord
from discord import app_commands

from bot.app.extension import THREAD_HELP
from bot.messages import replies
from cogs.ruinquest.commands.shared import (
    GLOWLINE_HELP,
    LUNARS_HELP,
    MORALE_HELP,
    NATURALS_HELP,
    Commands,
    FigureText,
)
from cogs.ruinquest.saved.finding import Known
from cogs.ruinquest.table.presenter import TABLE_PRESENTER
from cogs.ruinquest.table.sides import people_named, read_side, suggest_sides
from rules.ruinquest.figures.warbands import Warband
from rules.ruinquest.table.options import TableOptions
from rules.ruinquest.terms import Light, Naturals, People


class TableCommand(Commands):
    async def _suggest_sides(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        known = await Known.to(self.host.shelf, interaction)
        return replies.suggestions(suggest_sides(typed, known))

    @app_commands.command(description="Keep a fight with real miniatures: rolls, wounds and runes")
    @app_commands.describe(
        blue="A people's warband (Orlanth), or figures such as: Rurik, 3 Orlanth warriors",
        red="The other side, in either of the same ways (Broos)",
        fresh="Roll the ready-made warbands' traits anew",
        light="The light (overcast)",
        glowline=GLOWLINE_HELP,
        naturals=NATURALS_HELP,
        morale=MORALE_HELP,
        lunars_are_chaos=LUNARS_HELP,
        thread=THREAD_HELP,
    )
    @app_commands.autocomplete(blue=_suggest_sides, red=_suggest_sides)
    async def table(
        self,
        interaction: discord.Interaction,
        blue: FigureText = "",
        red: FigureText = "",
        fresh: bool = False,
        light: Light = "overcast",
        glowline: bool = False,
        naturals: Naturals = "printed",
        morale: bool = True,
        lunars_are_chaos: bool = False,
        thread: bool = False,
    ) -> None:
        own: list[Warband | None] = [None, None]
        if blue or red:
            await replies.acknowledge(interaction)
            known = await Known.to(self.host.shelf, interaction)
            own = [read_side(text, known, fresh=fresh) if text else None for text in (blue, red)]
        swapped = people_named(blue) == "Broos" or people_named(red) == "Orlanth"
        peoples: tuple[People, People] = ("Broos", "Orlanth") if swapped else ("Orlanth", "Broos")
        options = TableOptions(
            peoples=peoples,
            own=(own[0], own[1]),
            fresh=fresh,
            light=light,
            glowline=glowline,
            naturals=naturals,
            morale=morale,
            lunars_are_chaos=lunars_are_chaos,
        )
        await self.host.start(interaction, TABLE_PRESENTER, options, thread=thread)
