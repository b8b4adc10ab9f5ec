"""Arena Battle on Discord."""

from bot.app.extension import Extension
from cogs.arena.commands import ArenaCog
from cogs.arena.presenter import PRESENTER

EXTENSION = Extension(presenters=[PRESENTER], cogs=[ArenaCog], books={"The board": "rules.board"})
