from rules.arena import GAME
from rules.arena.builds import Build
from rules.arena.language import read_order
from rules.arena.state import Arena, Gladiator, Options, Seat, StandingOrders, State
from rules.board import Point
from rules.core import ScriptedDice

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def build(words):
    body, mask, *weapons = words.split()
    return Build(body=body, mask=mask, weapons=weapons)


def arena(*placed, wait=True, boos=True):
    """Gladiators as ("man healer sword", x, y) in inches, seated in turn order.

    Engaged turns wait, so that each order plays one turn.
    """
    gladiators = [
        Gladiator(
            number=seat + 1,
            seat=seat,
            build=build(words),
            at=Point(round(x * 1000), round(y * 1000)),
            wounds=2,
        )
        for seat, (words, x, y) in enumerate(placed)
    ]
    orders = StandingOrders(wait=wait)
    return State(
        seats=[Seat(build=each.build, entered=True, orders=orders) for each in gladiators],
        arena=Arena(options=Options(boos=boos), gladiators=gladiators, round=1, active=1),
    )


def duel(first, second, gap=0, **settings):
    return arena((first, 10, 10), (second, 11 + gap, 10), **settings)


def order(state, text):
    names = {each.number: NAMES[each.seat] for each in state.arena.living}
    return read_order(text, names, state.arena.active)


def play(state, text, *faces):
    """Plays the active gladiator's order, which must use exactly those dice."""
    dice = ScriptedDice(*faces)
    seat = state.arena[state.arena.active].seat
    events = GAME.apply(state, seat, order(state, text), dice).events
    assert not dice.left, f"dice left over: {dice.left}"
    return events


def instruct(state, number, **changes):
    seat = state.seats[number - 1]
    seat.orders = seat.orders.model_copy(update=changes)


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def blows(events):
    return of_kind(events, "attacked")


def favour(state):
    return [gladiator.favour for gladiator in state.arena.gladiators]


def wounds(state):
    return [gladiator.wounds for gladiator in state.arena.gladiators]
