"""Grot Pit Fight: drafted gangs, one hit kills, and a pitmaster who hunts them all."""

from rules.pit_fight.game import GAME

__all__ = ["GAME"]
