"""Arena Battle: a free-for-all for the crowd's favour."""

from rules.arena.game import ArenaBattle

GAME = ArenaBattle()

__all__ = ["GAME", "ArenaBattle"]
