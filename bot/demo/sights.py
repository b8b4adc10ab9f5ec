"""What each player can see, as the page wants it. Ids are text, being too long for JavaScript."""

import io
from dataclasses import dataclass
from typing import Any

import discord
import simcord
from discord import app_commands
from PIL import Image

from bot.demo.markdown import parse
from bot.demo.stage import DMS, Stage

Json = dict[str, Any]


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    size: tuple[int, int] | None
    """In pixels, if it is a PNG."""


class Sights:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.files: dict[str, File] = {}
        """The attachments that have been shown, by id."""
        self.commands_used: dict[int, str] = {}
        """By the id of the message that answered."""

    def commands(self) -> list[Json]:
        stage, tree = self._stage, self._stage.bot.tree
        in_dms = stage.players[0].user.available_commands()
        return [
            {
                "name": command.qualified_name,
                "description": command.description,
                "options": command.to_dict(tree)["options"],
                "inDms": command.qualified_name in in_dms,
            }
            for command in tree.walk_commands()
            if isinstance(command, app_commands.Command)
        ]

    async def server(self) -> Json:
        """The players and channels, and who is awaited where."""
        stage, places = self._stage, []
        for place in stage.places:
            sitting, awaited = await stage.match_in(place), []
            if sitting and sitting.match.status == "running" and not sitting.game.at_table:
                awaited = sitting.sheet.users(sitting.sheet.waiting)
            places.append(
                {
                    "id": str(place.id),
                    "name": place.name,
                    "thread": place.is_thread,
                    "awaited": [player.name for player in stage.players if player.id in awaited],
                }
            )
        players = [
            {
                "id": str(player.id),
                "name": player.name,
                "moderator": player.name == stage.moderator,
                "dms": await self.messages(player, DMS),
            }
            for player in stage.players
        ]
        return {"players": players, "places": places}

    async def messages(self, player: simcord.MemberActor, place: str) -> list[Json]:
        history = self._stage.place(player, place).history(viewer=player.user)
        return [await self._message(message) for message in history]

    async def _message(self, message: discord.Message) -> Json:
        files = [await self._file(attachment) for attachment in message.attachments]
        embeds = [_embed(embed, files) for embed in message.embeds]
        asker, command = message.interaction_metadata, self.commands_used.get(message.id)
        return {
            "id": str(message.id),
            "author": None if message.author.bot else message.author.name,
            "at": message.created_at.timestamp(),
            "private": message.flags.ephemeral,
            "used": asker and command and {"by": asker.user.name, "command": command},
            "mentions": [str(user) for user in message.raw_mentions],
            "content": parse(message.system_content or message.content),
            "embeds": embeds,
            "files": [file for file in files if all(file != e["picture"] for e in embeds)],
            "rows": [dict(row.to_dict()).get("components", []) for row in message.components],
        }

    async def _file(self, attachment: discord.Attachment) -> Json:
        key = str(attachment.id)
        if key not in self.files:
            content = await attachment.read()
            self.files[key] = File(attachment.filename, content, _pixels(content))
        return {
            "url": f"/files/{key}",
            "name": attachment.filename,
            "bytes": attachment.size,
            "size": self.files[key].size,
            "alt": attachment.description or attachment.filename,
        }


def _pixels(content: bytes) -> tuple[int, int] | None:
    try:
        return Image.open(io.BytesIO(content), formats=["PNG"]).size
    except OSError:
        return None


def _embed(embed: discord.Embed, files: list[Json]) -> Json:
    picture = (embed.image.url or "").rpartition("/")[2]
    return {
        "colour": embed.colour and str(embed.colour),
        "title": parse(embed.title or ""),
        "text": parse(embed.description or ""),
        "fields": [[parse(f.name or ""), parse(f.value or "")] for f in embed.fields],
        "picture": next((file for file in files if file["name"] == picture), None),
        "footer": embed.footer.text,
    }
