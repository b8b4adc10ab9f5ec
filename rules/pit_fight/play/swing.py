"""The Ball n' chain."""

from rules.board import CONTACT, INCH, Base, Board, Point, first_within, gap, step
from rules.pit_fight.equipment import SWING_NEED
from rules.pit_fight.events import Pushed, Struck, Swung
from rules.pit_fight.play.pit import Hit, Pit
from rules.pit_fight.state import Fighter


def in_the_way(board: Board, user: Base, direction: Point, length: int) -> list[tuple[int, int]]:
    """How far along its line a swing meets each model, and that model's number, in order."""
    length = board.room(user, direction, length)
    meetings = (
        (first_within(user.at, direction, length, other.at, user.radius + other.radius), other)
        for other in board.others(user)
    )
    return sorted((along, other.number) for along, other in meetings if along is not None)


def swing(pit: Pit, user: Fighter, direction: Point, count: int) -> None:
    state, board, start = pit.state, pit.state.board(), user.base
    dice = pit.dice.pool(count)
    tangled = count == 3 and len(set(dice)) == 1
    length = 0 if tangled else board.room(start, direction, sum(dice) * INCH)
    end = step(start.at, direction, length)
    pit.tell(Swung(model=user.number, start=start.at, end=end, dice=dice, tangled=tangled))
    if tangled:
        pit.resolve([Hit(user, user)])
        return

    for along, number in in_the_way(board, start, direction, length):
        victim = state.fighters[number]
        if pit.can_go_on(user, victim):
            pit.shift(user, step(start.at, direction, along))
            die = pit.roll_against(victim, user)
            pit.tell(
                Struck(model=user.number, target=number, dice=(die,), need=SWING_NEED, step=None)
            )
            pit.resolve([Hit(victim, user)] if die >= SWING_NEED else [])
    if not pit.can_go_on(user):
        return

    pit.shift(user, end)
    for other in state.living():
        if other is not user and gap(user.base, other.base) <= CONTACT:
            to = state.board().push(other.base, user.base, direction)
            pit.tell(Pushed(model=other.number, start=other.base.at, end=to))
            pit.shift(other, to, pushed=True)
