"""/help, built from what the other cogs say of themselves."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.extension import Extension, Topic
from bot.app.host import Host
from bot.kit.cards import Card, Menu, Option, Press
from bot.messages import replies
from rules.core import Refusal

ROUTE = "help"


class HelpCog(commands.Cog):
    def __init__(self, host: Host) -> None:
        self.games = [
            Topic(key, presenter.title, presenter.blurb, presenter.how_to_play)
            for key, presenter in host.presenters.items()
        ]
        self._presenters = host.presenters
        self.others = [topic for extension in host.extensions for topic in extension.topics]
        host.route(ROUTE, self._turn_page)

    @property
    def topics(self) -> list[Topic]:
        return [*self.games, *self.others]

    @app_commands.command(description="What I can run, and how to start")
    @app_commands.describe(topic="A game or a command")
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    async def help(self, interaction: discord.Interaction, topic: str | None = None) -> None:
        await replies.send(interaction, self._page(interaction, topic), ROUTE)

    @help.autocomplete("topic")
    async def _topics(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return replies.suggestions((topic.title, topic.title) for topic in self._matching(typed))

    async def _turn_page(self, interaction: discord.Interaction, press: Press) -> None:
        await replies.show(
            interaction, self._page(interaction, next(iter(press.values), None)), ROUTE
        )

    def _matching(self, typed: str) -> list[Topic]:
        wanted = typed.strip(" /").casefold()
        found = [
            topic for topic in self.topics if wanted in f"{topic.key} {topic.title}".casefold()
        ]
        return sorted(found, key=lambda topic: wanted not in (topic.key, topic.title.casefold()))

    def _page(self, interaction: discord.Interaction, wanted: str | None) -> Card:
        options = [Option(label=t.title, value=t.title, description=t.blurb) for t in self.topics]
        menu = Menu(verb="topic", placeholder="Tell me more about…", options=options)
        if wanted is None:
            return Card(title="GAMEWARDEN", lines=self._overview(), controls=[menu])
        if not (found := self._matching(wanted)):
            raise Refusal(f"I have no help on {wanted[:50]}. /help lists what there is.")
        topic = found[0]
        game = self._presenters.get(topic.key)
        group = game.start_command.split()[0] if game else topic.key
        lines = [f"*{topic.blurb}*", "", *topic.lines, "", *_commands(interaction, group)]
        return Card(title=topic.title.upper(), lines=lines, controls=[menu])

    def _overview(self) -> list[str]:
        return [
            "I keep the rules, roll the dice and hold the secrets. Start a game, have your "
            "friends press **Join**, then press **Begin**.",
            "",
            *(f"**{p.title}** /{p.start_command}\n-# {p.blurb}" for p in self._presenters.values()),
            "",
            *(f"/{topic.key} {topic.blurb}" for topic in self.others),
        ]


def _commands(interaction: discord.Interaction, name: str) -> list[str]:
    assert isinstance(interaction.client, commands.AutoShardedBot)
    return [
        f"/{command.qualified_name} {command.description}"
        for command in interaction.client.tree.walk_commands()
        if isinstance(command, app_commands.Command) and command.qualified_name.split()[0] == name
    ]


EXTENSION = Extension(cogs=[HelpCog])
