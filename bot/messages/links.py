"""Makes the commands that a message names tappable."""

import re
from collections.abc import Mapping
from weakref import WeakKeyDictionary

import discord

# Code comes first, to be passed over. `plain` puts a backslash before a player's slash.
_CODE_OR_COMMAND = re.compile(
    r"\\.|```.*?```|``.+?``|`[^`]+`|(?<![\w/<:.=-])/([a-z][\w-]*(?: [a-z][\w-]*){0,2})", re.DOTALL
)
_OPTION = re.compile(r"/| \w+:\S")

command_ids: WeakKeyDictionary[discord.Client, Mapping[str, int]] = WeakKeyDictionary()
"""For each client that has synced, the id of every command by its full name, as "match log"."""


def linked(text: str, ids: Mapping[str, int]) -> str:
    """A command that is written with options stays as it is, since it is there to be copied."""

    def link(found: re.Match[str]) -> str:
        words = (found[1] or "").split(" ")
        for count in range(len(words), 0, -1):
            name = " ".join(words[:count])
            if name in ids and not _OPTION.match(text, found.start(1) + len(name)):
                return f"</{name}:{ids[name]}>{found[1][len(name) :]}"
        return found[0]

    return _CODE_OR_COMMAND.sub(link, text) if ids and "/" in text else text


def unlinked(text: str) -> str:
    return re.sub(r"<(/[\w -]+):\d+>", r"\1", text)
