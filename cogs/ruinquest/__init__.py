"""RuinQuest in Discord: quick rolls, saved figures, the table and the skirmish."""

from bot.app.extension import Extension, Showcase
from cogs.ruinquest.commands import RuinQuestCog
from cogs.ruinquest.skirmish.presenter import PRESENTER
from cogs.ruinquest.table.presenter import TABLE_PRESENTER

_SHOWCASE = Showcase(
    title="RuinQuest",
    blurb="Tap who attacks whom. The bot rolls, and keeps every wound.",
    command="ruinquest table",
    emblem="⚔️",
    at_hand={"Quick attack": "ruinquest attack rf:6", "Roll a figure": "ruinquest figure"},
)

EXTENSION = Extension(
    presenters=[PRESENTER, TABLE_PRESENTER], cogs=[RuinQuestCog], showcases=[_SHOWCASE]
)
