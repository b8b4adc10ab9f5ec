"""/rules, and the buttons under its answers."""

import asyncio
from collections.abc import Iterator

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.host import Host
from bot.kit.cards import Card, Press
from bot.kit.text import clip, listed, tidy
from bot.messages import replies
from cogs.rulebooks import markdown
from cogs.rulebooks.books import Book
from cogs.rulebooks.cards import article_card, page_with, shared_card
from cogs.rulebooks.index import Index
from rules.core import Refusal
from rules.core.book import read_book

ROUTE = "rules"


class RuleBooks(commands.Cog):
    def __init__(self, host: Host) -> None:
        self.host = host
        self._index: Index | None = None
        self._reading = asyncio.Lock()
        host.route(ROUTE, self.pressed)

    @app_commands.command(description="Look up a rule, ruling, creature, item, spell or table")
    @app_commands.describe(
        query="A name, a few words, or a ruling's number such as TH-12",
        game="Search only this game's rules",
    )
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    async def rules(
        self,
        interaction: discord.Interaction,
        query: app_commands.Range[str, 1, 200],
        game: str = "",
    ) -> None:
        await replies.acknowledge(interaction)
        index = await self.index()
        only = index.games.meant(game)
        if tidy(game) and not only:
            titles = listed((p.title for p in self.host.presenters.values()), "or")
            raise Refusal(f"I have no rules for “{clip(tidy(game), 60)}”. Choose {titles}.")
        playing = await self._playing(interaction)
        card = await asyncio.to_thread(self._answer, index, query, only, playing)
        await replies.send(interaction, card, ROUTE)

    @rules.autocomplete("query")
    async def suggest_query(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        index = await self.index()
        found = await asyncio.to_thread(
            index.suggest,
            typed,
            only=index.games.meant(interaction.namespace.game or ""),
            playing=await self._playing(interaction),
        )
        return replies.suggestions((article.label, article.label) for article in found)

    @rules.autocomplete("game")
    async def suggest_game(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        games = (await self.index()).games
        titles = [(title, key) for key, title in games.titles.items()]
        begun = [(title, key) for title, key in titles if typed.lower() in f"{title} {key}".lower()]
        meant = games.meant(typed)
        return replies.suggestions(begun or [(title, key) for title, key in titles if key == meant])

    async def pressed(self, interaction: discord.Interaction, press: Press) -> None:
        await replies.acknowledge(interaction)
        index = await self.index()
        key, typed_page, *_ = [*(press.values or press.args), "", ""]
        if not (article := index.opened_by(key)):
            raise Refusal("The rule book has changed since then. Look it up again with /rules.")
        page = int(typed_page) if typed_page.isdecimal() else 0
        if press.verb == "share":
            await replies.send(interaction, shared_card(index, article, page), ROUTE, private=False)
        else:
            await replies.show(interaction, article_card(index, article, page), ROUTE)

    async def index(self) -> Index:
        async with self._reading:
            if self._index is None:
                self._index = await asyncio.to_thread(Index, self._books())
        return self._index

    def _books(self) -> Iterator[Book]:
        presenters = self.host.presenters.values()
        for package in dict.fromkeys(presenter.game.book for presenter in presenters):
            text = read_book(package)
            first, *others = sharing = [p for p in presenters if p.game.book == package]
            title = markdown.read(text).title if others else first.title
            yield Book(title, text, {p.game.key: p.title for p in sharing}, first.colour)
        shared = {t: package for e in self.host.extensions for t, package in e.books.items()}
        for title, package in shared.items():
            yield Book(title, read_book(package))

    async def _playing(self, interaction: discord.Interaction) -> str:
        """The channel's latest game, even if it is over: injuries and loot are asked about then."""
        sitting = await self.host.look(interaction) if interaction.guild_id else None
        return sitting.presenter.game.key if sitting else ""

    def _answer(self, index: Index, query: str, only: str, playing: str) -> Card:
        if found := index.search(query, only=only, playing=playing):
            best, *others = found
            card = article_card(index, best, page_with(index, best, query), others)
            chosen = (
                only
                or query.strip() == best.label
                or index.ruling_number(query)
                or index.games.named_in(query)[0]
            )
            if playing and not chosen and not index.belongs_to(best, playing):
                note = (
                    f"I found nothing on that in {index.games.titles[playing]}. From another game:"
                )
                return card.model_copy(update={"lines": [note, *card.lines]})
            return card
        if code := index.ruling_number(query):
            series = index.series(code.partition("-")[0])
            first, last = series[0].entry.code, series[-1].entry.code
            raise Refusal(f"There is no ruling {code}. Those rulings run from {first} to {last}.")
        asked = f"“{clip(tidy(query), 60)}”"
        if only and (elsewhere := index.search(query)):
            raise Refusal(
                f"I found nothing on {asked} in {index.games.titles[only]}. "
                f"Leave out the game to see {elsewhere[0].label}."
            )
        raise Refusal(
            f"I found nothing on {asked}. Try one word, such as a creature's or an item's name, "
            "or a game's name for its contents."
        )
