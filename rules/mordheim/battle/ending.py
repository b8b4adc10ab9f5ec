"""The ways that any battle can end."""

from typing import Literal

from rules.core import Dice, Event
from rules.mordheim.battle.loot import Find
from rules.mordheim.battle.report import Events, Report
from rules.mordheim.battle.result import Ending, Result
from rules.mordheim.battle.state import Battle


class Ended(Event):
    kind: Literal["ended"] = "ended"
    ending: Ending
    winners: tuple[int, ...]


class ChestOpened(Event):
    kind: Literal["chest_opened"] = "chest_opened"
    warband: int
    loot: tuple[Find, ...]


class CallOff(Report):
    """Time ran out, or the last warbands fell together: no winner and no chest."""

    kind: Literal["call_off"] = "call_off"

    def play(self, battle: Battle, dice: Dice) -> Events:
        battle.result = Result(ending="called_off")
        yield from ()


def last_standing(battle: Battle) -> Result | None:
    playing = tuple(battle.playing)
    if len(playing) > 1:
        return None
    return Result(ending="last_standing" if playing else "wiped_out", winners=playing)
