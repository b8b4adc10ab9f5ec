"""What a package in `cogs` hands to the host."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.kit.presenter import AnyPresenter

DEFAULT_DEADLINE = 24

Deadline = app_commands.Range[int, 0, 336]
"""The `deadline` option of `start`, in hours."""

DEADLINE_HELP = "Hours to answer before standing orders do (24). 0 waits for ever."


@dataclass(frozen=True)
class Topic:
    """A page of /help for commands that need no match. `key` is the first command's name."""

    key: str
    title: str
    blurb: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Extension:
    presenters: Sequence[AnyPresenter] = ()
    cogs: Sequence[Callable[[Any], commands.Cog]] = ()
    """Each is called with the Host."""
    topics: Sequence[Topic] = ()
    books: Mapping[str, str] = field(default_factory=dict)
    """Rule books that belong to no one game: title, and the package that holds it."""
