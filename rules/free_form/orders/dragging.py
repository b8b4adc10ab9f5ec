"""Hauling a netted captive."""

from collections.abc import Mapping, Sequence

from rules.board import INCH, Board, gap, heading, step
from rules.core import Refusal
from rules.free_form.actions import Deed, Drag
from rules.free_form.battle import Battle
from rules.free_form.edges import leaves
from rules.free_form.events import Dragged, Stride
from rules.free_form.orders.checks import ARMS_REACH

EVEN_PULL = 3 * INCH
LONGEST_PULL = 6 * INCH


def haulers_of(board: Board, deeds: Mapping[int, Deed], drag: Drag) -> list[int]:
    """Those ordered to drag that captive who are close enough, or a Refusal if there are none."""
    ordered = {n: d for n, d in deeds.items() if isinstance(d, Drag) and d.target == drag.target}
    if any(other != drag for other in ordered.values()):
        raise Refusal(f"Everyone who drags model {drag.target} must pull the same way.")
    haulers = [n for n in ordered if gap(board[n], board[drag.target]) <= ARMS_REACH]
    if not haulers:
        raise Refusal(f'No hauler would be within 1" of model {drag.target}. Move toward it first.')
    return haulers


def pull(battle: Battle, haulers: Sequence[int], captive: int) -> int:
    muscle = sum(battle.line_of(hauler).points for hauler in haulers)
    return min(LONGEST_PULL, EVEN_PULL * muscle // battle.line_of(captive).points)


def haul(battle: Battle, haulers: Sequence[int], drag: Drag) -> Dragged:
    """Moves the captive and its haulers. It refuses, if at all, before any change."""
    before = battle.board()
    captive, side = before[drag.target], before[haulers[0]].side
    direction, length = heading(before, captive, drag.direction, pull(battle, haulers, drag.target))
    end = step(captive.at, direction, before.room(captive, direction, length))
    off = length > 0 and leaves(battle, side, captive.placed(end), direction)
    if off:
        battle.remove(drag.target, "dragged")
    else:
        board = before.without(*haulers)
        end = board.move(captive, direction, length, clear=0)
        battle.change(drag.target, at=end, dragged=True)
        board = board.with_base(captive.placed(end))
        for hauler in (before[number] for number in haulers):
            at = board.compass_spot(hauler, board[drag.target])
            at = at or board.place_near(hauler, hauler.at) or hauler.at
            battle.change(hauler.number, at=at)
            board = board.with_base(hauler.placed(at))
    stride = Stride(model=drag.target, start=captive.at, end=end)
    return Dragged(haulers=tuple(haulers), stride=stride, off=off)
