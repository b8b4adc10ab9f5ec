"""RuinQuest, a quick Dragon Pass skirmish game by Maff."""

from rules.ruinquest.game import GAME

__all__ = ["GAME"]
