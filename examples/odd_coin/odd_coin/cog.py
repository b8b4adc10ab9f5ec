"""The words, the buttons and the slash command."""

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.extension import THREAD_HELP, Extension
from bot.app.host import Host
from bot.kit.cards import Button, Card, Press
from bot.kit.context import Desk, Lobby, Play, Reply, Scene
from bot.kit.presenter import Presenter, Question
from bot.kit.text import counted, listed, plain
from odd_coin.rules import Call, Dealt, Entry, Fact, OddCoin, Options, View
from rules.core import Outcome


class CoinPresenter(Presenter[Options, Entry, Fact, View]):
    game = OddCoin()
    title, blurb, colour = "Odd Coin", "Odd or even, in all our purses?", 0xD4A017
    how_to_play = ("You know your own purse. Call odd or even for all of them together.",)

    def new_entry(self, lobby: Lobby[Options, Entry], name: str) -> Entry:
        return Entry()

    def headline(self, scene: Scene[View], events: Sequence[Fact]) -> str:
        return "ODD OR EVEN?" if scene.waiting else "THE PURSES OPEN"

    def narrate(self, scene: Scene[View], events: Sequence[Fact]) -> Sequence[str]:
        return [
            f"Your purse holds {counted(event.coins, 'coin')}."
            if isinstance(event, Dealt)
            else f"{' + '.join(map(str, event.purses))} = **{sum(event.purses)}**"
            for event in events
        ]

    def situation(self, scene: Scene[View]) -> Sequence[str]:
        calls = zip(scene.players, scene.view.calls, strict=True)
        return [f"{plain(player.name)} calls {call}." for player, call in calls if call]

    def question(self, scene: Scene[View]) -> Question:
        buttons = [Button(verb=side, label=side.title()) for side in ("odd", "even")]
        purse = Button(verb="purse", label="My purse", lasting=True)
        return Question(["What do you call?"], [*buttons, purse], gist="odd or even?")

    def press(self, desk: Desk[View], press: Press) -> Reply:
        if press.verb == "purse":
            return Card(lines=[f"Coins in your purse: {desk.view(desk.seat).purse}"])
        return Play([(desk.seat, Call(side="odd" if press.verb == "odd" else "even"))])

    def result(self, scene: Scene[View], outcome: Outcome) -> Sequence[str]:
        names = listed(plain(scene.players[seat].name) for seat in outcome.winners)
        return [f"{names or 'Nobody'} called it right."]

    def turning_points(self, scene: Scene[View], events: Sequence[Fact]) -> Sequence[str]:
        return self.narrate(scene, events)


PRESENTER = CoinPresenter()


class CoinCog(commands.GroupCog, name="coin", description="Odd Coin"):
    def __init__(self, host: Host) -> None:
        self.host = host

    @app_commands.command(description="Deal the purses")
    @app_commands.describe(thread=THREAD_HELP)
    async def start(self, interaction: discord.Interaction, thread: bool = False) -> None:
        await self.host.start(interaction, PRESENTER, Options(), thread=thread)


EXTENSION = Extension(presenters=[PRESENTER], cogs=[CoinCog])
