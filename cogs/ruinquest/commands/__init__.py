"""/ruinquest. Discord wants one class for a group, so its commands are mixed in by subject."""

from functools import partial

from discord import app_commands

from bot.app.host import Host
from cogs.ruinquest.commands.attack import AttackCommand
from cogs.ruinquest.commands.rolls import RollCommands
from cogs.ruinquest.commands.skirmish import SkirmishCommands
from cogs.ruinquest.commands.table import TableCommand
from cogs.ruinquest.quick.buttons import ROUTE
from cogs.ruinquest.quick.presses import pressed


@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
class RuinQuestCog(
    TableCommand,
    SkirmishCommands,
    RollCommands,
    AttackCommand,
    name="ruinquest",
    description="RuinQuest: quick rolls, a fight at your table, or a skirmish on my board",
):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        host.route(ROUTE, partial(pressed, host.shelf))
