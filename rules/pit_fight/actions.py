"""What a player can do."""

from typing import Annotated, Literal

from pydantic import Field

from rules.board import HOLD, Move, Square
from rules.core import Value
from rules.pit_fight.state import Help, Standing


class Pick(Value):
    kind: Literal["pick"] = "pick"
    model: int


class Wish(Value):
    kind: Literal["wish"] = "wish"
    models: tuple[int, ...]


class ReadyMade(Value):
    kind: Literal["ready-made"] = "ready-made"
    help: Help


class Swap(Value):
    kind: Literal["swap"] = "swap"
    model: int
    replacement: int


class Deploy(Value):
    kind: Literal["deploy"] = "deploy"
    squares: tuple[Square, ...]
    """One for each of the player's models, in number order."""


class Order(Value):
    """With no clauses the model holds, or does what it must: reload, or fight."""

    kind: Literal["order"] = "order"
    model: int
    move: Move = HOLD
    shoot: tuple[int, ...] = ()
    shots: int = 1
    charge: tuple[int, ...] = ()
    """The first of them that is still alive is charged."""


class Swing(Value):
    kind: Literal["swing"] = "swing"
    model: int
    direction: Move
    dice: int = 2


class SetStanding(Value):
    kind: Literal["standing"] = "standing"
    model: int
    orders: Standing


class Concede(Value):
    kind: Literal["concede"] = "concede"


Action = Annotated[
    Pick | Wish | ReadyMade | Swap | Deploy | Order | Swing | SetStanding | Concede,
    Field(discriminator="kind"),
]
