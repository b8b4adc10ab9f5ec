"""Puts an order together from what a group is meant to do, as far as each member is able."""

from collections.abc import Mapping

from rules.board import HOLD, Board, Move
from rules.free_form.actions import Clause, Deed, Order
from rules.free_form.battle import Battle
from rules.free_form.orders.checks import can
from rules.free_form.orders.planning import advance, allowance


def fitted(battle: Battle, number: int, move: Move) -> Move:
    """The group's move as this member can make it: a slower model goes as far as it may."""
    most = allowance(battle, number)
    if not most or getattr(move, "model", None) == number:
        return HOLD
    too_far = (getattr(move, "length", None) or 0) > most
    return move.model_copy(update={"length": None}) if too_far else move


def marched(battle: Battle, moves: Mapping[int, Move]) -> Board:
    """The board after those moves, without any model that escapes by its own."""
    board = battle.board()
    for number, move in sorted(moves.items()):
        if move != HOLD:
            end, escapes = advance(battle, board, board[number], move, allowance(battle, number))
            board = board.without(number) if escapes else board.with_base(end)
    return board


def able(battle: Battle, board: Board, number: int, deed: Deed) -> bool:
    if number not in board or battle[number].knocked_down:
        return False
    return can(battle, board, board[number], deed)


def assemble(moves: Mapping[int, Move], deeds: Mapping[int, Deed]) -> Order:
    """One clause for all the members that do the same."""
    alike: dict[tuple[Move, Deed | None], list[int]] = {}
    for number, move in sorted(moves.items()):
        alike.setdefault((move, deeds.get(number)), []).append(number)
    return Order(
        clauses=tuple(
            Clause(models=tuple(models), move=move, deed=deed)
            for (move, deed), models in alike.items()
        )
    )
