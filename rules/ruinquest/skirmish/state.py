"""The stored match. Play can stop between any two dice to ask a question, so what remains to be
done is stored too, as an agenda of small tasks."""

from typing import Annotated, Literal

from pydantic import Field

from rules.board import Square
from rules.core import Model, Value
from rules.ruinquest.combat.runes import Effect
from rules.ruinquest.combat.throws import Die
from rules.ruinquest.skirmish.actions import Cast, Jump, Move, Strike
from rules.ruinquest.skirmish.battle import Battle
from rules.ruinquest.terms import Mode, Rune


class Chore(Value):
    """A task with at most a figure or a side to remember."""

    kind: Literal[
        "activate",
        "march",
        "parting_blow",
        "storm_nerve",
        "pause",
        "finish",
        "initiative",
        "offer_moon",
        "begin_turn",
        "end_round",
        "test_morale",
        "morale_nerve",
        "close_round",
    ]
    who: int = 0


class Walk(Value):
    kind: Literal["walk"] = "walk"
    path: tuple[Square, ...]


class Swing(Value):
    """One blow of the active figure's attack."""

    kind: Literal["swing"] = "swing"
    mode: Mode
    rf: int
    target: int | None = None


class Unleash(Value):
    """The effect of a rune that the active figure has spent."""

    kind: Literal["unleash"] = "unleash"
    rune: Rune
    effect: Effect | None = None
    target: int | None = None


Task = Annotated[
    Move | Jump | Strike | Cast | Walk | Swing | Unleash | Chore, Field(discriminator="kind")
]


class State(Model):
    battle: Battle
    agenda: list[Task] = Field(default_factory=list)
    tape: list[Die] = Field(default_factory=list)
    """The dice and rune decisions of the first task, which starts again after each question."""
