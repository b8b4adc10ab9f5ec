"""Answers the buttons and forms that look after saved figures."""

import discord

from bot.kit.cards import Button, Card, Press
from bot.kit.text import plain
from bot.messages import replies
from bot.storage.shelf import Saved, Shelf
from cogs.ruinquest.quick.buttons import ROUTE, STALE, to_mend, typed_before, unpacking
from cogs.ruinquest.saved import panels
from cogs.ruinquest.saved.finding import FIGURES, saved_figure
from rules.core import Refusal
from rules.ruinquest.figures.figure import Figure, recruit


class Keeper:
    """For one interaction."""

    def __init__(self, shelf: Shelf, interaction: discord.Interaction) -> None:
        self.shelf, self.interaction = shelf, interaction
        self.user, self.guild = interaction.user.id, interaction.guild_id

    async def press(self, press: Press) -> None:
        if press.verb in ("edit", "mend_figure"):
            await self._open_form(press)
            return
        await replies.acknowledge(self.interaction)
        await replies.show(self.interaction, await self._answer(press), ROUTE)

    async def _answer(self, press: Press) -> Card:
        match press.verb, [*press.args, *press.values]:
            case "list", [page]:
                with unpacking():
                    number = int(page)
                return await self.listing(number)
            case "open", [wanted]:
                return await self.opened(wanted)
            case "written", over:
                return await self._write(press, over[:1])
            case "share", [wanted, yes]:
                saved = await self._own(wanted)
                await self.shelf.share(
                    FIGURES, self.user, saved.id, self.guild if yes == "1" else None
                )
                return await self.opened(wanted)
            case "delete", [wanted]:
                return panels.delete_card(await self._own(wanted))
            case "deleted", [wanted]:
                saved = await self._own(wanted)
                await self.shelf.delete(FIGURES, self.user, saved.id)
                return await self.listing(note=f"{plain(saved.name)} is deleted.")
        raise Refusal(STALE)

    async def listing(self, page: int = 0, note: str = "") -> Card:
        shelved = await self.shelf.within_reach(FIGURES, self.user, self.guild)
        return panels.list_card(shelved, self.user, page, note)

    async def opened(self, wanted: str, note: str = "") -> Card:
        saved = await saved_figure(self.shelf, self.interaction, wanted)
        return panels.saved_card(saved, self.user, self.guild, note)

    async def _own(self, wanted: str) -> Saved[Figure]:
        saved = await saved_figure(self.shelf, self.interaction, wanted)
        if saved.owner != self.user:
            raise Refusal(f"Only its owner can change {saved.name}. You can save a copy.")
        return saved

    async def _open_form(self, press: Press) -> None:
        over = press.args[:1]
        if press.verb == "mend_figure":
            typed = typed_before(press)
        elif over:
            saved = await saved_figure(self.shelf, self.interaction, over[0])
            typed, over = panels.as_typed(saved.thing), over if saved.owner == self.user else ()
        else:
            typed = panels.as_typed(recruit(None)) | {"name": "", "profile": ""}
        await replies.ask(self.interaction, panels.figure_form(typed, over), ROUTE)

    async def _write(self, form: Press, over: list[str]) -> Card:
        try:
            figure = panels.read_form(form.fields)
            # A figure deleted while its form was open is saved anew.
            old = await self.shelf.find(FIGURES, self.user, None, over[0]) if over else None
            if not old and await self._name_taken(figure.name):
                raise Refusal(f"You already have a figure called {figure.name}. Pick another name.")
            id_ = await self.shelf.save(
                FIGURES, self.user, figure.name, figure, over=old.id if old else None
            )
        except Refusal as refusal:
            reopen = Button(verb="mend_figure", args=over, label="Mend it…", opens_form=True)
            return to_mend(refusal, form, panels.BLANKS, reopen)
        return await self.opened(str(id_), "Saved. It is now offered wherever I ask for a figure.")

    async def _name_taken(self, name: str) -> bool:
        return await self.shelf.find(FIGURES, self.user, None, name) is not None
