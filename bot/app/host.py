"""What cogs call. It takes an interaction to the referee, and the answer back to Discord."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.app import recovery
from bot.app.extension import DEFAULT_DEADLINE, Extension
from bot.app.rate_limits import Door
from bot.app.timers import Timekeeper
from bot.app.unattended import Upkeep
from bot.delivery.direct import DirectMessages
from bot.delivery.queues import Delivery, Via
from bot.errors import describe
from bot.kit import throttle
from bot.kit.address import Click, Spot
from bot.kit.cards import Card, Form, Press
from bot.kit.context import Desk, Lobby, LobbyReply, Reply
from bot.kit.presenter import AnyPresenter
from bot.kit.text import tidy
from bot.match import lobby, presses, seats
from bot.match.presses import Amend, Answer, Job
from bot.match.referee import NO_MATCH, Referee
from bot.match.sitting import Caller, Sitting
from bot.messages import replies, uploads
from bot.messages.fallback import SHOW
from bot.messages.permissions import place_for_a_match
from bot.storage.database import Database
from bot.storage.matches import Matches, Unreadable
from bot.storage.outbox import Outbox
from bot.storage.people import People
from bot.storage.shards import Shards
from rules.core import Model, Refusal

log = logging.getLogger(__name__)

Route = Callable[[discord.Interaction, Press], Awaitable[None]]

RECEIPT = Card(lines=["Done ✓"])


class Host:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        extensions: Sequence[Extension],
        shards: Shards,
    ) -> None:
        self.database = database
        self.extensions = extensions
        self.shards = shards
        self.presenters = {p.game.key: p for extension in extensions for p in extension.presenters}
        self.matches = Matches(database, shards)
        self.people = People(database)
        self.shelf = self.matches.shelf
        self.direct = DirectMessages(client, self.people)
        outbox = Outbox(database, shards)
        self.delivery = Delivery(client, outbox, self.direct, lambda c: self.upkeep.channel_gone(c))
        self.timekeeper = Timekeeper(database, shards, lambda m, c: self.upkeep.attend(m, c))
        self.referee = Referee(self.matches, self.presenters, self.timekeeper.hurry)
        self.upkeep: Upkeep = Upkeep(self.referee, self.matches, self.people, self.delivery)
        self.door = Door(self.presenters.keys(), self.look)
        self._lobbies = throttle.for_lobbies()
        self._routes: dict[str, Route] = {recovery.ROUTE: self._abandon}

    def route(self, name: str, handler: Route) -> None:
        """Sends presses on cards that were addressed to `name`, outside any match, to `handler`."""
        self._routes[name] = handler

    async def start(
        self,
        interaction: discord.Interaction,
        presenter: AnyPresenter,
        options: Model,
        deadline: int = DEFAULT_DEADLINE,
    ) -> None:
        """Opens a lobby, with the interaction's author seated."""
        place = place_for_a_match(interaction)
        self._lobbies.spend(interaction.user.id)
        await replies.acknowledge(interaction)
        via: Via = asyncio.Future()
        try:
            dispatch = partial(self.delivery.dispatch, via=via)
            await self.referee.open(
                presenter, place, _caller(interaction), options, deadline, dispatch
            )
            opened = Card(lines=["The lobby is open, and you have the first seat."])
            await self._answer(interaction, opened, "", via, secrets=presenter.game.has_secrets)
        finally:
            _release(via, None)

    async def act(
        self,
        interaction: discord.Interaction,
        presenter: AnyPresenter,
        decide: Callable[[Desk[Any]], Reply] | None = None,
        *,
        in_lobby: Callable[[Lobby[Any, Any]], LobbyReply] | None = None,
        opens_form: bool = False,
    ) -> None:
        """Carries out a game's command in the channel's match: `decide` once it has begun."""

        def job(sitting: Sitting, caller: Caller) -> Answer:
            if sitting.presenter is not presenter or not sitting.match.live:
                raise Refusal(
                    f"There is no {presenter.title} match in this channel. "
                    f"/{presenter.game.key} start opens one, here or in a thread."
                )
            if sitting.match.status == "lobby" and in_lobby:
                return lobby.carry_out(sitting, caller, in_lobby(lobby.lobby_of(sitting, caller)))
            sitting.require_play()
            if decide is None:
                raise Refusal("That is chosen in the lobby, and this match has already begun.")
            seats.welcome(sitting, caller)
            return presses.carry_out(sitting, caller, decide(sitting.desk(caller.id)))

        await self.visit(interaction, job, opens_form=opens_form)

    async def peek(
        self, interaction: discord.Interaction, presenter: AnyPresenter
    ) -> Desk[Any] | None:
        """The channel's running match of that game, for autocomplete."""
        sitting = await self.look(interaction)
        if (
            sitting
            and sitting.presenter is presenter
            and sitting.match.status in ("running", "paused")
        ):
            return sitting.desk(interaction.user.id)
        return None

    async def game_here(self, interaction: discord.Interaction) -> AnyPresenter | None:
        sitting = await self.look(interaction)
        return sitting.presenter if sitting and sitting.match.live else None

    async def look(self, interaction: discord.Interaction) -> Sitting | None:
        try:
            return await self.referee.look(interaction.channel_id or 0)
        except Refusal:
            return None

    async def pressed(self, interaction: discord.Interaction, click: Click) -> None:
        await self.door.admit_press(interaction, click)
        if files := await uploads.sent_in(interaction, click.press):
            press = click.press.model_copy(update={"files": files})
            if isinstance(click.address, Spot) and (presenter := await self.game_here(interaction)):
                press.digest = await asyncio.to_thread(presenter.digest, press)
            click = replace(click, press=press)
        if isinstance(click.address, Spot):
            job: Job = partial(presses.pressed, click=click)
            if click.press.verb == SHOW.verb:
                job = recovery.show
            await self.visit(interaction, job, click.address.match, opens_form=click.opens_form)
        elif click.address in self._routes:
            await self._routes[click.address](interaction, click.press)
        else:
            raise Refusal("That button belongs to something that this bot no longer offers.")

    async def visit(
        self,
        interaction: discord.Interaction,
        job: Job,
        match_id: int | None = None,
        *,
        opens_form: bool = False,
    ) -> None:
        """Runs a job on a match of this channel, or on its latest, and shows the answer."""
        channel, caller = interaction.channel_id, _caller(interaction)
        if channel is None or interaction.guild_id is None:
            raise Refusal(NO_MATCH)
        if not opens_form:
            await _acknowledge(interaction)

        async def work(sitting: Sitting) -> tuple[Answer, Sitting]:
            self.door.note(interaction, sitting)
            answer = await presses.run(job, sitting, caller)
            if sitting.sheet.seats_of(caller.id):
                sitting.match.touched = sitting.now
            return answer, sitting

        async def excuse(sitting: Sitting, refusal: Refusal) -> tuple[Answer, Sitting]:
            # Even a refused press shows that its player is back.
            seats.welcome(sitting, caller)
            return presses.refused(sitting, caller, refusal), sitting

        via: Via = asyncio.Future()
        dispatch = partial(self.delivery.dispatch, via=via)
        sit = partial(self.referee.sit, channel, match_id, dispatch=dispatch, urgent=opens_form)
        try:
            refused = False
            try:
                answer, sitting = await sit(work)
            except Refusal as refusal:
                refused = True
                answer, sitting = await sit(partial(excuse, refusal=refusal))
            secrets = sitting.game.has_secrets
            await self._answer(
                interaction, answer, sitting.spot, via, secrets=secrets, apart=refused
            )
        except Unreadable as unreadable:
            await recovery.offer_to_abandon(interaction, unreadable)
        finally:
            _release(via, None)

    async def _answer(
        self,
        interaction: discord.Interaction,
        answer: Answer,
        address: Spot | str,
        via: Via,
        *,
        secrets: bool,
        apart: bool = False,
    ) -> None:
        if isinstance(answer, Form):
            await replies.ask(interaction, answer, address)
            return
        try:
            if isinstance(answer, Amend):
                await replies.update(interaction, answer.card, address)
            elif answer is not None:
                # A refusal leaves the panel that was pressed as it was, to try again from.
                await (replies.send if apart else replies.show)(interaction, answer, address)
            elif interaction.message is None or replies.on_panel(interaction):
                await replies.show(interaction, RECEIPT)
            else:
                await replies.acknowledge(interaction)
        except replies.UNDELIVERED as error:
            # The move is saved, and its post goes out through the channel instead.
            log.warning("A reply in %s failed: %s", interaction.channel_id, describe(error))
            return
        _release(via, interaction)
        await self.direct.seen(interaction, keep=secrets)

    async def _abandon(self, interaction: discord.Interaction, press: Press) -> None:
        await recovery.abandon(interaction, press, _caller(interaction), self.matches, self.referee)


async def _acknowledge(interaction: discord.Interaction) -> None:
    """A press counts even if this fails, since a repeat is recognised. A command does not."""
    try:
        await replies.acknowledge(interaction)
    except replies.UNDELIVERED as error:
        if interaction.message is None:
            raise
        log.warning(
            "A press in %s went unacknowledged: %s", interaction.channel_id, describe(error)
        )


def _caller(interaction: discord.Interaction) -> Caller:
    rights = interaction.permissions
    return Caller(
        id=interaction.user.id,
        name=tidy(interaction.user.display_name) or "Someone",
        interaction=interaction.id,
        moderator=rights.manage_messages or rights.manage_guild or rights.administrator,
    )


def _release(via: Via, interaction: discord.Interaction | None) -> None:
    if not via.done():
        via.set_result(interaction)
