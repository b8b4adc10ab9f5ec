"""Answers the buttons and forms that look after saved figures."""

from bot.app.keeper import Keeper
from bot.kit.cards import Button, Card, Form, Press
from bot.kit.mending import to_mend, typed_before
from bot.storage.shelf import Saved
from cogs.ruinquest.quick.buttons import ROUTE
from cogs.ruinquest.saved import panels
from cogs.ruinquest.saved.finding import FIGURES, GONE
from cogs.ruinquest.words import COLOUR, figures
from rules.core import Refusal
from rules.ruinquest.figures.figure import Figure


class FigureKeeper(Keeper[Figure]):
    kind, route, gone, colour = FIGURES, ROUTE, GONE, COLOUR
    none_yet = "None yet. Roll one with /ruinquest figure and press Save, or write a new one."

    def summary(self, thing: Figure) -> str:
        return figures.summary(thing)

    def sheet(self, thing: Figure) -> list[str]:
        return figures.sheet(thing)

    def edit_form(self, saved: Saved[Figure] | None) -> Form:
        if saved is None:
            # The weapon is left to its people, since a troll's is lead.
            return panels.figure_form({"arms": "shield", "armour": "bronze armour"})
        over = [str(saved.id)] if saved.owner == self.user else []
        return panels.figure_form(panels.as_typed(saved.thing), over)

    async def form(self, press: Press) -> Form | None:
        if press.verb == "mend_figure":
            return panels.figure_form(typed_before(press), press.args[:1])
        return await super().form(press)

    async def answer(self, press: Press) -> Card | None:
        if press.verb == "written":
            return await self._write(press, [*press.args[:1]])
        return await super().answer(press)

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
            return to_mend(refusal, form.fields, reopen)
        return await self.opened(str(id_), "Saved. It is now offered wherever I ask for a figure.")

    async def _name_taken(self, name: str) -> bool:
        return await self.shelf.find(FIGURES, self.user, None, name) is not None
