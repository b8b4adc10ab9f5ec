"""RuinQuest in Discord: quick rolls, saved figures and the skirmish."""

from bot.app.extension import Extension
from cogs.ruinquest.commands import RuinQuestCog
from cogs.ruinquest.skirmish.presenter import PRESENTER

EXTENSION = Extension(presenters=[PRESENTER], cogs=[RuinQuestCog])
