"""Treasure Hunt in Discord: /hunt."""

from bot.app.extension import Extension
from cogs.treasure_hunt.commands import Hunt
from cogs.treasure_hunt.presenter import PRESENTER

EXTENSION = Extension(presenters=[PRESENTER], cogs=[Hunt])
