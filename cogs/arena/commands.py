"""The /arena commands."""

import discord
from discord import app_commands

from bot.app.extension import DEADLINE_HELP, DEFAULT_DEADLINE, THREAD_HELP, Deadline
from cogs.arena.panels.armoury import open_armoury
from cogs.arena.presenter import PRESENTER
from cogs.board.commands import BoardCog
from rules.arena.state import Options


class ArenaCog(BoardCog, name="arena", description="Arena Battle: gladiators, all against all."):
    presenter = PRESENTER

    @app_commands.command(description="Open the arena to 2-8 gladiators.")
    @app_commands.describe(
        boos="A turn spent neither attacking nor closing in costs 1 favour (yes).",
        deadline=DEADLINE_HELP,
        thread=THREAD_HELP,
    )
    async def start(
        self,
        interaction: discord.Interaction,
        boos: bool = True,
        deadline: Deadline = DEFAULT_DEADLINE,
        thread: bool = False,
    ) -> None:
        await self.host.start(interaction, PRESENTER, Options(boos=boos), deadline, thread=thread)

    @app_commands.command(description="See your gladiator, and change it until the gates open.")
    async def build(self, interaction: discord.Interaction) -> None:
        await self.host.act(interaction, PRESENTER, open_armoury)

    @app_commands.command(description="Set your standing orders: target, overwatch, Hit and Run.")
    async def standing(self, interaction: discord.Interaction) -> None:
        await self.host.act(interaction, PRESENTER, PRESENTER.more)

    @app_commands.command(description="Leave the arena and give up the match. It asks first.")
    async def concede(self, interaction: discord.Interaction) -> None:
        await self.host.act(interaction, PRESENTER, lambda desk: PRESENTER.typed(desk, "concede"))
