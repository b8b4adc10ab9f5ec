"""RuinQuest in Discord: quick rolls, saved figures and the skirmish."""

from bot.app.extension import Extension, Showcase
from cogs.ruinquest.commands import RuinQuestCog
from cogs.ruinquest.skirmish.presenter import PRESENTER

_SHOWCASE = Showcase(
    title="RuinQuest",
    blurb="Two warbands meet in Dragon Pass. Every roll comes with its odds.",
    command="ruinquest start",
    emblem="⚔️",
    at_hand={"Quick attack": "ruinquest attack rf:6", "Roll a figure": "ruinquest figure"},
)

EXTENSION = Extension(presenters=[PRESENTER], cogs=[RuinQuestCog], showcases=[_SHOWCASE])
