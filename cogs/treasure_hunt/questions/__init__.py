"""The open question and its public buttons."""

from bot.kit.presenter import Question
from cogs.treasure_hunt.questions import aid, camp, fight
from rules.treasure_hunt.state import Delve


def question(delve: Delve) -> Question:
    if delve.fight:
        return fight.question(delve, delve.fight)
    return aid.question(delve, delve.search) if delve.search else camp.question(delve)
