"""Saved rosters: saving, listing, deleting, and fielding one in the channel's battle."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import discord

from bot.app.host import Host
from bot.app.keeper import Keeper
from bot.kit.cards import Button, Card, Form, Menu, Press
from bot.kit.context import Desk, Enter, Lobby, Play
from bot.kit.saved import Kind, Saved
from bot.kit.text import counted
from cogs.mordheim.battle.panels import mustering
from cogs.mordheim.battle.presenter import BattlePresenter
from cogs.mordheim.rosters import forms
from rules.core import Refusal
from rules.mordheim.battle.warbands import Muster
from rules.mordheim.rosters.reading import Reading
from rules.mordheim.rosters.roster import Roster

ROSTER = Kind("mordheim.roster", "warband", Roster)
ROUTE = "mordheim"


class RosterKeeper(Keeper[Roster]):
    kind, route, shareable = ROSTER, ROUTE, False
    gone = (
        "You have no such saved warband. /mordheim warbands lists yours, and "
        "/mordheim warband saves one."
    )
    aliases: ClassVar[Mapping[str, str]] = {"show": "open", "new": "edit", "delete_now": "deleted"}

    def __init__(self, host: Host, interaction: discord.Interaction) -> None:
        super().__init__(host.shelf, interaction)
        self.host = host

    def summary(self, thing: Roster) -> str:
        return " · ".join(forms.summary(thing))

    def sheet(self, thing: Roster) -> Sequence[str]:
        return forms.understood(Reading(thing, ())).lines

    def list_card(self, shelved: Sequence[Saved[Roster]], page: int, note: str) -> Card:
        return Card(
            title="YOUR WARBANDS",
            lines=[f"{note} You have {counted(len(shelved), 'saved warband')}.".strip()],
            controls=[
                Menu(verb="open", placeholder="Open one", options=self.options(shelved)),
                Button(verb="edit", label="New warband", opens_form=True),
            ],
        )

    def delete_card(self, saved: Saved[Roster]) -> Card:
        sure = Button(verb="deleted", args=[saved.id], label="Delete for good", style="danger")
        keep = Button(verb="open", args=[saved.id], label="Keep it")
        return forms.understood(Reading(saved.thing, ()), "Delete this warband?", [keep, sure])

    def edit_form(self, saved: Saved[Roster] | None) -> Form:
        return forms.roster_form(saved.id, saved.thing) if saved else forms.roster_form("new")

    async def opened(self, wanted: str, note: str = "") -> Card:
        saved = await self.find(wanted)
        return await self._card(Reading(saved.thing, ()), saved.id, note)

    async def form(self, press: Press) -> Form | None:
        return forms.form_to_fix(press) if press.verb == forms.FIX else await super().form(press)

    async def answer(self, press: Press) -> Card | None:
        if press.verb == forms.SEND:
            return await self._save(press)
        if press.verb != "field":
            return await super().answer(press)
        saved = await self.find(press.word())
        presenter = await self.host.game_here(self.interaction)
        if not isinstance(presenter, BattlePresenter):
            raise Refusal("There is no battle here. Try /chest, /house or /haunted start.")
        await self.field(presenter, saved.thing, None)
        return None

    async def _save(self, press: Press) -> Card:
        read, target = forms.read_form(press), forms.target_of(press)
        if isinstance(read, Card):
            return read
        roster, over = read.roster, int(target) if target.isdecimal() else None
        try:
            if not roster.size:
                raise Refusal("There is nothing to save yet. List the warriors, one a line.")
            saved = await self.shelf.save(ROSTER, self.user, roster.name, roster, over=over)
        except Refusal as refusal:
            text = press.fields.get("roster", "")
            return forms.kept_for_fixing(refusal, target, roster.name, text)
        return await self._card(read, saved, "Saved. This is what I understood:")

    async def _card(self, reading: Reading, saved: int, note: str) -> Card:
        buttons = [
            Button(verb="edit", args=[saved], label="Edit", opens_form=True),
            Button(verb="delete", args=[saved], label="Delete", style="danger"),
        ]
        if isinstance(await self.host.game_here(self.interaction), BattlePresenter):
            buttons.insert(
                0, Button(verb="field", args=[saved], label="Field it here", style="primary")
            )
        return forms.understood(reading, note, buttons)

    async def field(
        self, presenter: BattlePresenter[Any, Any], roster: Roster, warband: str | None
    ) -> None:
        reading = Reading(roster, ())

        def in_lobby(lobby: Lobby[Any, Roster]) -> Enter:
            return mustering.enter(reading, mustering.lobby_seat(lobby, warband))

        def in_battle(desk: Desk[Any]) -> Play:
            muster = Muster(warband=mustering.battle_seat(desk, warband), roster=roster)
            return Play([(desk.seat, muster)], lambda _: forms.understood(reading))

        await self.host.act(self.interaction, presenter, in_battle, in_lobby=in_lobby)
