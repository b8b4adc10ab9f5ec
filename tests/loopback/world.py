"""What the stand-in for Discord holds, and how it is written on the wire."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field

APPLICATION = 4242
EPHEMERAL = 1 << 6
EMBED_LINKS, ATTACH_FILES, SEND_MESSAGES = 1 << 14, 1 << 15, 1 << 11
INVITED = 274877959168
"""The permissions in the invite link."""
LONG_AGO = "2020-01-01T00:00:00+00:00"

_ids = itertools.count((int(time.time() * 1000) - 1420070400000) << 22)


def new_id():
    return next(_ids)


def guild_of(shard):
    """The id of that shard's one server."""
    return (720_720 + shard) << 22


def user_json(user, name=None):
    return {"id": str(user), "username": name or "Bot", "discriminator": "0", "avatar": None}


def member_json(user, name=None, **more):
    return {"user": user_json(user, name), "roles": [], "joined_at": LONG_AGO, "flags": 0, **more}


@dataclass(eq=False)
class Person:
    name: str
    id: int = field(default_factory=new_id)
    moderator: bool = False


@dataclass(eq=False)
class Channel:
    guild: int | None
    id: int = field(default_factory=new_id)
    permissions: int = INVITED
    archived: bool = False
    locked: bool = False
    messages: dict = field(default_factory=dict)
    """The public ones by id, oldest first."""
    shown: list = field(default_factory=list)
    """The text of every public message and edit so far."""
    nonces: dict = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def json(self):
        return {"id": str(self.id), "type": 0, "name": "table", "position": 0}


@dataclass(eq=False)
class Message:
    channel: Channel
    id: int = field(default_factory=new_id)
    private: bool = False
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    files: dict = field(default_factory=dict)

    def __repr__(self):
        return f"{self.text} {list(self.controls)}"

    def take(self, body, files):
        for part, empty in (("content", ""), ("embeds", []), ("components", [])):
            if part in body:
                setattr(self, part, body[part] or empty)
        if files or "attachments" in body:
            self.files = files

    @property
    def text(self):
        parts = [embed.get(part) for embed in self.embeds for part in ("title", "description")]
        return "\n".join(filter(None, [self.content, *parts]))

    @property
    def controls(self):
        """Each button or menu by its label."""
        found = (control for row in self.components for control in row["components"])
        return {control.get("label") or control["placeholder"]: control for control in found}

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": user_json(APPLICATION),
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [],
            "flags": EPHEMERAL * self.private,
        }


@dataclass(eq=False)
class Interaction:
    person: Person
    channel: Channel
    data: dict
    pressed: Message | None = None
    id: int = field(default_factory=new_id)
    sent: float = field(default_factory=time.monotonic)
    acknowledged_after: float | None = None
    original: Message | None = None
    replies: list = field(default_factory=list)
    """The private messages that it drew or redrew."""

    @property
    def token(self):
        return f"interaction-token-{self.id}"

    def json(self):
        rights = str(INVITED | self.person.moderator << 13)
        return {
            "id": str(self.id),
            "application_id": str(APPLICATION),
            "type": 3 if self.pressed else 2,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "guild_id": str(self.channel.guild),
            "channel": self.channel.json(),
            "member": member_json(self.person.id, self.person.name, permissions=rights),
            "app_permissions": str(self.channel.permissions),
            "attachment_size_limit": 10 * 2**20,
            "authorizing_integration_owners": {"0": str(self.channel.guild)},
        } | ({"message": self.pressed.json()} if self.pressed else {})
