"""What every game is made of: the contract, dice and refusals."""

from rules.core.dice import Dice, ScriptedDice, SeededDice, exact_odds
from rules.core.game import AnyGame, Chance, Formats, Game, Outcome, Preview, Step, Table
from rules.core.model import Event, Model, PlayerText, Value
from rules.core.refusal import Refusal

__all__ = [
    "AnyGame",
    "Chance",
    "Dice",
    "Event",
    "Formats",
    "Game",
    "Model",
    "Outcome",
    "PlayerText",
    "Preview",
    "Refusal",
    "ScriptedDice",
    "SeededDice",
    "Step",
    "Table",
    "Value",
    "exact_odds",
]
