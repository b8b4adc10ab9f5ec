"""A cog with one of each control, so that tests of the page do not depend on any game's wording."""

from typing import Literal

import discord
from discord import app_commands, ui
from discord.ext import commands

from bot.app.extension import Extension
from bot.kit.text import plain

FRUIT = {"Apple": "1", "Apricot": "2", "Plum": "3"}


class Order(ui.Modal, title="Order"):
    name = ui.Label(text="Name", component=ui.TextInput(custom_id="name", default="Nobody"))
    size = ui.Label(
        text="Size",
        component=ui.Select(
            custom_id="size", options=[discord.SelectOption(label=s) for s in ("Small", "Large")]
        ),
    )
    file = ui.Label(text="List", component=ui.FileUpload(custom_id="file"))

    async def on_submit(self, interaction):
        (file,) = self.file.component.values
        parts = [self.name.component.value, *self.size.component.values, await file.read()]
        await interaction.response.send_message(plain("Ordered: {} {} {}".format(*parts)))


class Shop(ui.View):
    def __init__(self):
        super().__init__(timeout=None)
        self.bag = []

    async def buy(self, interaction, menu):
        self.bag += menu.values
        await interaction.response.edit_message(content="\n".join(["Bag:", *self.bag]), view=self)

    @ui.select(placeholder="Add one", options=[discord.SelectOption(label="Ration")])
    async def one(self, interaction, menu):
        await self.buy(interaction, menu)

    @ui.select(
        placeholder="Add some", max_values=2, options=[discord.SelectOption(label=f) for f in FRUIT]
    )
    async def some(self, interaction, menu):
        await self.buy(interaction, menu)

    @ui.button(label="Order")
    async def order(self, interaction, _):
        await interaction.response.send_modal(Order())


class Props(commands.Cog):
    def __init__(self, host):
        self.host = host

    @app_commands.command(description="Menus and a form")
    async def shop(self, interaction: discord.Interaction):
        await interaction.response.send_message("Bag:", view=Shop(), ephemeral=True)

    @app_commands.command(description="Say what was sent")
    async def echo(
        self,
        interaction: discord.Interaction,
        fruit: str,
        count: app_commands.Range[int, 1, 9] | None = None,
        ripe: bool | None = None,
        size: Literal["small", "large"] | None = None,
        to: discord.Member | None = None,
        file: discord.Attachment | None = None,
    ):
        sent = [fruit, count, ripe, size, to and to.name, file and await file.read()]
        await interaction.response.send_message(plain(" ".join(str(s) for s in sent if s)))

    @echo.autocomplete("fruit")
    async def _fruit(self, _, typed: str):
        fits = (name for name in FRUIT if name.lower().startswith(typed.lower()))
        return [app_commands.Choice(name=name, value=FRUIT[name]) for name in fits]

    @app_commands.command(description="Open a thread, and point at it")
    async def aside(self, interaction: discord.Interaction):
        kind = discord.ChannelType.public_thread
        thread = await interaction.channel.create_thread(name="aside", type=kind)
        said = await thread.send("In here. Try </shop:1>")
        await interaction.response.send_message(f"[Go there]({said.jump_url})")


PROPS = Extension(cogs=[Props])
