"""Free Form: a skirmish with no statistics, in which the players agree what each die needs."""

from rules.free_form.game import GAME

__all__ = ["GAME"]
