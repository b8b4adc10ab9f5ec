"""The shared suite, on a game whose secrets are a sum that nobody knows and sealed bids."""

from typing import Literal

import pytest

from bot.suite import check_secrets
from rules.core import Event, Formats, Game, Model, Outcome, Preview, Refusal, Step, Value


class Nothing(Value):
    pass


class Vault(Model):
    gold: int
    bids: list[int]


class Bid(Value):
    kind: Literal["bid"] = "bid"
    gold: int


class Told(Event):
    kind: Literal["told"] = "told"
    number: int


class Auction(Game):
    key, book, has_secrets, min_seats, max_seats = "auction", "", True, 3, 3
    formats = Formats(options=Nothing, entry=Nothing, state=Vault, action=Bid, event=Told)

    def __init__(self, leak=None):
        self.leak = leak

    def set_up(self, options, entries, dice):
        gold = dice.d6()
        return Step(Vault(gold=gold, bids=[]), [Told(number=gold * (self.leak == "set-up"))])

    def apply(self, state, seat, action, dice):
        if seat not in self.waiting_on(state):
            raise Refusal("It is not your bid.")
        secrets = {"bid": action.gold, "die": dice.d6()}
        state.gold += secrets["die"]
        state.bids.append(action.gold)
        return Step(state, [Told(number=secrets.get(self.leak, 0))])

    def waiting_on(self, state):
        return [0, 1, 2][len(state.bids) :][:1]

    def view(self, state, seat):
        return len(state.bids)

    def disguised(self, state, seat, dice):
        return Vault(gold=dice.d6(), bids=[dice.d6() for _ in state.bids])

    def choices(self, view):
        return [Bid(gold=gold) for gold in range(6)]

    def default(self, view):
        return Bid(gold=0)

    def preview(self, view, action):
        return Preview()

    def outcome(self, state):
        return None if self.waiting_on(state) else Outcome(winners=(0,))

    def line_up(self, options, dice):
        return [Nothing()] * 3


def test_a_secret_may_be_hidden_from_everyone():
    check_secrets(Auction())


@pytest.mark.parametrize("leak", ["set-up", "bid", "die"])
def test_a_secret_that_is_announced_as_it_is_made_is_found(leak):
    with pytest.raises(AssertionError, match="something that is hidden"):
        check_secrets(Auction(leak))
