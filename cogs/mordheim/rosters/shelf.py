"""Saved rosters: saving, listing, deleting, and fielding one in the channel's battle."""

from typing import Any

import discord
from discord import app_commands

from bot.app.host import Host
from bot.kit.cards import Button, Card, Menu, Option, Press
from bot.kit.context import Desk, Enter, Lobby, Play
from bot.kit.saved import Kind, Saved
from bot.kit.text import counted
from bot.messages import replies
from cogs.mordheim.battle.panels import mustering
from cogs.mordheim.battle.presenter import BattlePresenter
from cogs.mordheim.rosters import forms
from rules.core import Refusal
from rules.mordheim.battle.warbands import Muster
from rules.mordheim.rosters.reading import Reading
from rules.mordheim.rosters.roster import Roster

ROSTER = Kind("mordheim.roster", "warband", Roster)
ROUTE = "mordheim"


class RosterShelf:
    def __init__(self, host: Host) -> None:
        self.host = host

    async def find(self, interaction: discord.Interaction, wanted: str) -> Saved[Roster]:
        saved = await self.host.shelf.find(ROSTER, interaction.user.id, None, wanted)
        if saved is None:
            raise Refusal(
                "You have no such saved warband. /mordheim warbands lists yours, and "
                "/mordheim warband saves one."
            )
        return saved

    async def suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        saved = await self.host.shelf.within_reach(ROSTER, interaction.user.id)
        return replies.suggestions(
            (s.name, s.name) for s in saved if typed.casefold() in s.name.casefold()
        )

    async def save(self, interaction: discord.Interaction, press: Press) -> None:
        await replies.acknowledge(interaction)
        read, target = forms.read_form(press), forms.target_of(press)
        if isinstance(read, Reading):
            roster, over = read.roster, int(target) if target.isdecimal() else None
            try:
                if not roster.size:
                    raise Refusal("There is nothing to save yet. List the warriors, one a line.")
                saved = await self.host.shelf.save(
                    ROSTER, interaction.user.id, roster.name, roster, over=over
                )
                read = await self._card(
                    interaction, read, saved, "Saved. This is what I understood:"
                )
            except Refusal as refusal:
                text = press.fields.get("roster", "")
                read = forms.kept_for_fixing(refusal, target, roster.name, text)
        await replies.show(interaction, read, ROUTE)

    async def _card(
        self, interaction: discord.Interaction, reading: Reading, saved: int, note: str = ""
    ) -> Card:
        buttons = [
            Button(verb="edit", args=[saved], label="Edit", opens_form=True),
            Button(verb="delete", args=[saved], label="Delete", style="danger"),
        ]
        if isinstance(await self.host.game_here(interaction), BattlePresenter):
            buttons.insert(
                0, Button(verb="field", args=[saved], label="Field it here", style="primary")
            )
        return forms.understood(reading, note, buttons)

    async def show_all(self, interaction: discord.Interaction, note: str = "") -> None:
        await replies.acknowledge(interaction)
        saved = await self.host.shelf.within_reach(ROSTER, interaction.user.id)
        options = [
            Option(label=s.name, value=str(s.id), description=" · ".join(forms.summary(s.thing)))
            for s in saved
        ]
        card = Card(
            title="YOUR WARBANDS",
            lines=[f"{note}You have {counted(len(saved), 'saved warband')}."],
            controls=[
                Menu(verb="show", placeholder="Open one", options=options),
                Button(verb="new", label="New warband", opens_form=True),
            ],
        )
        await replies.show(interaction, card, ROUTE)

    async def pressed(self, interaction: discord.Interaction, press: Press) -> None:
        if press.verb == forms.SEND:
            await self.save(interaction, press)
        elif press.verb == forms.FIX:
            await replies.ask(interaction, forms.form_to_fix(press), ROUTE)
        elif press.verb == "new":
            await replies.ask(interaction, forms.roster_form("new"), ROUTE)
        else:
            if press.verb != "edit":
                await replies.acknowledge(interaction)
            saved = await self.find(interaction, next(iter([*press.values, *press.args]), ""))
            await self._act_on(interaction, press.verb, saved)

    async def _act_on(
        self, interaction: discord.Interaction, verb: str, saved: Saved[Roster]
    ) -> None:
        if verb == "edit":
            await replies.ask(interaction, forms.roster_form(saved.id, saved.thing), ROUTE)
        elif verb == "delete":
            sure = Button(
                verb="delete_now", args=[saved.id], label="Delete for good", style="danger"
            )
            keep = Button(verb="show", args=[saved.id], label="Keep it")
            card = forms.understood(Reading(saved.thing, ()), "Delete this warband?", [keep, sure])
            await replies.show(interaction, card, ROUTE)
        elif verb == "delete_now":
            await self.host.shelf.delete(ROSTER, interaction.user.id, saved.id)
            await self.show_all(interaction, "Deleted. ")
        elif verb == "field":
            presenter = await self.host.game_here(interaction)
            if not isinstance(presenter, BattlePresenter):
                raise Refusal("There is no battle here. Try /chest, /house or /haunted start.")
            await self.field(interaction, presenter, saved.thing, None)
        else:
            card = await self._card(interaction, Reading(saved.thing, ()), saved.id)
            await replies.show(interaction, card, ROUTE)

    async def field(
        self,
        interaction: discord.Interaction,
        presenter: BattlePresenter[Any, Any],
        roster: Roster,
        warband: str | None,
    ) -> None:
        reading = Reading(roster, ())

        def in_lobby(lobby: Lobby[Any, Roster]) -> Enter:
            return mustering.enter(reading, mustering.lobby_seat(lobby, warband))

        def in_battle(desk: Desk[Any]) -> Play:
            muster = Muster(warband=mustering.battle_seat(desk, warband), roster=roster)
            return Play([(desk.seat, muster)], lambda _: forms.understood(reading))

        await self.host.act(interaction, presenter, in_battle, in_lobby=in_lobby)
