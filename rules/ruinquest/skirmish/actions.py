"""What a side can do. Figures are named by their numbers, which run from 1 across both sides."""

from typing import Annotated, Literal

from pydantic import Field

from rules.board import Square
from rules.core import Value
from rules.ruinquest.combat.runes import Effect
from rules.ruinquest.terms import Mode, Rune

RuneOrders = Literal["save", "ask", "never"]


class Move(Value):
    kind: Literal["move"] = "move"
    to: Square


class Jump(Value):
    """A mystic move: the figure's own while it has one, and after that a Draconic rune's."""

    kind: Literal["jump"] = "jump"
    to: Square


class Strike(Value):
    kind: Literal["strike"] = "strike"
    target: int
    mode: Mode = "melee"
    split: bool = False


class Cast(Value):
    """Spends a rune on its effect. A Chaos or Moon rune names none, as a die decides."""

    kind: Literal["cast"] = "cast"
    rune: Rune
    effect: Effect | None = None
    target: int | None = None


Deed = Annotated[Move | Jump | Strike | Cast, Field(discriminator="kind")]


class Order(Value):
    """One figure's activation. With no deeds it holds."""

    kind: Literal["order"] = "order"
    figure: int
    deeds: tuple[Deed, ...] = ()
    more: bool = False
    """The activation stays open, so that its owner can see the dice before going on."""


class Advance(Value):
    """Each of these figures spends its activation walking toward the nearest enemy."""

    kind: Literal["advance"] = "advance"
    figures: tuple[int, ...]


class EndTurn(Value):
    """Every figure that has yet to act holds."""

    kind: Literal["end_turn"] = "end_turn"


class Place(Value):
    """While deploying. A friend on that square changes places with the figure."""

    kind: Literal["place"] = "place"
    figure: int
    to: Square


class Ready(Value):
    kind: Literal["ready"] = "ready"


class Aim(Value):
    """The target of the next of several blows."""

    kind: Literal["aim"] = "aim"
    target: int


class Channel(Value):
    """Uses the effect that a Chaos or Moon rune has rolled, or with none lets it go."""

    kind: Literal["channel"] = "channel"
    effect: Effect | None = None
    target: int | None = None


class Spend(Value):
    """Spends a rune on a reroll, or with none lets the die stand."""

    kind: Literal["spend"] = "spend"
    rune: Rune | None = None


class Invoke(Value):
    """Calls on the Red Moon, or keeps it for a later round."""

    kind: Literal["invoke"] = "invoke"
    now: bool


class Instruct(Value):
    """Sets the standing order for one figure's runes, or for the whole side's. At any time."""

    kind: Literal["instruct"] = "instruct"
    orders: RuneOrders
    figure: int | None = None


class Concede(Value):
    kind: Literal["concede"] = "concede"


Answer = Order | Advance | EndTurn | Place | Ready | Aim | Channel | Spend | Invoke
Action = Annotated[Answer | Instruct | Concede, Field(discriminator="kind")]
