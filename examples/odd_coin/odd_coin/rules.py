"""The rules. They know seats and dice, and nothing of Discord."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.core import Dice, Event, Formats, Game, Model, Outcome, Preview, Refusal, Step, Value

Side = Literal["odd", "even"]


class Options(Value):
    """It has no house rules."""


class Entry(Value):
    """A seat brings nothing."""


class State(Model):
    purses: list[int]
    calls: list[Side | None]


class View(Value):
    calls: tuple[Side | None, ...]
    purse: int | None


class Call(Value):
    kind: Literal["call"] = "call"
    side: Side


class Dealt(Event):
    kind: Literal["dealt"] = "dealt"
    coins: int


class Opened(Event):
    kind: Literal["opened"] = "opened"
    purses: tuple[int, ...]


Fact = Dealt | Opened


class OddCoin(Game[Options, Entry, State, Call, Fact, View]):
    key = "coin"
    min_seats, max_seats = 2, 6
    book = "odd_coin"
    has_secrets = True
    formats = Formats(
        options=Options,
        entry=Entry,
        state=State,
        action=Call,
        event=Annotated[Fact, Field(discriminator="kind")],
    )

    def set_up(self, options: Options, entries: Sequence[Entry], dice: Dice) -> Step[State, Fact]:
        purses = [dice.d6() for _ in entries]
        dealt = [Dealt(coins=coins, audience=(seat,)) for seat, coins in enumerate(purses)]
        return Step(State(purses=purses, calls=[None] * len(entries)), dealt, reveals=True)

    def apply(self, state: State, seat: int, action: Call, dice: Dice) -> Step[State, Fact]:
        if not self.waiting_on(state):
            raise Refusal("The purses are already open.")
        state.calls[seat] = action.side
        if self.waiting_on(state):
            return Step(state, [], same_question=True)
        return Step(state, [Opened(purses=tuple(state.purses))], reveals=True)

    def waiting_on(self, state: State) -> Sequence[int]:
        return [seat for seat, call in enumerate(state.calls) if call is None]

    def view(self, state: State, seat: int | None) -> View:
        return View(calls=tuple(state.calls), purse=None if seat is None else state.purses[seat])

    def disguised(self, state: State, seat: int | None, dice: Dice) -> State:
        state.purses = [coins if n == seat else dice.d6() for n, coins in enumerate(state.purses)]
        return state

    def choices(self, view: View) -> Sequence[Call]:
        return [Call(side="odd"), Call(side="even")]

    def default(self, view: View) -> Call:
        return Call(side="odd")

    def preview(self, view: View, action: Call) -> Preview:
        return Preview()

    def outcome(self, state: State) -> Outcome | None:
        if self.waiting_on(state):
            return None
        right = "odd" if sum(state.purses) % 2 else "even"
        return Outcome(winners=tuple(n for n, call in enumerate(state.calls) if call == right))

    def line_up(self, options: Options, dice: Dice) -> Sequence[Entry]:
        return [Entry()] * dice.pick(range(self.min_seats, self.max_seats + 1))
