"""Grot Pit Fight in Discord."""

from bot.app.extension import Extension
from cogs.pit_fight.commands import PitCog
from cogs.pit_fight.presenter import PRESENTER

EXTENSION = Extension(presenters=[PRESENTER], cogs=[PitCog], books={"The board": "rules.board"})
