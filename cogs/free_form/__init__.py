"""Free Form in Discord."""

from bot.app.extension import Extension
from cogs.free_form.commands import FreeFormCog
from cogs.free_form.presenter import PRESENTER

EXTENSION = Extension(presenters=[PRESENTER], cogs=[FreeFormCog])
