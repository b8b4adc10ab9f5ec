"""Whose turn it is, the end of a round, and victory."""

from collections.abc import Callable, Sequence
from typing import Literal

from rules.pit_fight.actions import Order
from rules.pit_fight.checks import duty
from rules.pit_fight.events import Conceded, RoundBegan
from rules.pit_fight.play.activation import hunt, obey
from rules.pit_fight.play.pit import Pit
from rules.pit_fight.state import LAST_ROUND, Result, State


def begin_round(pit: Pit) -> None:
    state = pit.state
    state.round += 1
    state.turn = 0
    state.attackers = ()
    for fighter in state.living():
        fighter.acted = fighter.moved = fighter.attacked = False
    pit.tell(RoundBegan(round=state.round))


def pass_turn(state: State) -> None:
    state.turn = (state.turn + 1) % len(state.order)


def play_on(pit: Pit) -> None:
    """Plays whatever needs no decision, up to the next one or to the end of the match."""
    state = pit.state
    while state.result is None:
        if not _gangs_left(state):
            _check_victory(state)
        elif not any(state.yet_to_act(seat) for seat in state.order):
            _end_round(pit)
        else:
            seat, board = state.order[state.turn], state.board()
            waiting = state.yet_to_act(seat)
            if not all(duty(board, fighter) for fighter in waiting):
                return
            if waiting:
                obey(pit, seat, Order(model=waiting[0].number))
            pass_turn(state)


def concede(pit: Pit, seat: int) -> None:
    state = pit.state
    state.conceded += (seat,)
    for fighter in state.living(seat):
        fighter.at = None
    pit.tell(Conceded(seat=seat))
    if len(staying := _staying(state)) == 1:
        state.result = Result(how="concession", winners=tuple(staying))
    elif state.phase == "fight":
        _check_victory(state)


def _end_round(pit: Pit) -> None:
    state = pit.state
    _check_victory(state)
    if state.result is None:
        hunt(pit)
    if state.result is None:
        _check_victory(state)
    if state.result is None and state.round == LAST_ROUND:
        state.result = _best(
            "time",
            _gangs_left(state),
            lambda seat: (len(state.living(seat)), state.gangs[seat].hits),
        )
    if state.result is None:
        begin_round(pit)


def _check_victory(state: State) -> None:
    left = _gangs_left(state)
    if len(left) == 1:
        state.result = Result(how="last gang", winners=tuple(left))
    elif not left:
        state.result = _best("wipe-out", _staying(state), lambda s: (state.gangs[s].last_loss,))


def _best(
    how: Literal["time", "wipe-out"], seats: Sequence[int], merit: Callable[[int], tuple[int, ...]]
) -> Result:
    top = max(map(merit, seats))
    best = tuple(seat for seat in seats if merit(seat) == top)
    return (
        Result(how=how, winners=best) if len(best) == 1 else Result(how=how, winners=(), drawn=best)
    )


def _staying(state: State) -> list[int]:
    return [seat for seat in range(len(state.gangs)) if seat not in state.conceded]


def _gangs_left(state: State) -> list[int]:
    return sorted({f.seat for f in state.fighters.values() if f.at and f.seat >= 0})
