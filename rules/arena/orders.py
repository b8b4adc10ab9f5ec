"""Checks an order in full, from where its move would end, before any die is rolled."""

from functools import lru_cache
from typing import NamedTuple

from rules.arena.actions import FIGHT_ON, Order
from rules.arena.state import Arena, Gladiator
from rules.arena.tables import WEAPONS, Body, Weapon
from rules.board import (
    CHARGE_RANGE,
    CONTACT,
    HOLD,
    INCH,
    Base,
    Board,
    Move,
    gap,
    heading,
    inches,
    walk,
)
from rules.core import Refusal

WALK = 6 * INCH
JUMP = 12 * INCH
LONGEST_RUN = 6 * INCH
CLOSING_IN = 3 * INCH


class Plan(NamedTuple):
    end: Base
    """The gladiator after its move, and before any run or charge."""
    gun: Weapon | None = None


def allowance(jump: bool) -> int:
    return JUMP if jump else WALK


@lru_cache(maxsize=512)
def end_of(board: Board, mover: Base, move: Move, length: int) -> Base:
    """`walk`, remembered: many of the orders weighed in a turn begin with the same move."""
    return walk(board, mover, move, length)


def plan(arena: Arena, gladiator: Gladiator, order: Order) -> Plan:
    board = arena.board
    if board.engaged_with(gladiator.base):
        if order != FIGHT_ON:
            raise Refusal(
                "You are locked in a fight, so you cannot move, shoot or charge. Order: fight."
            )
        return Plan(gladiator.base)
    _check_clauses(gladiator, order)
    end = end_of(board, gladiator.base, order.move, allowance(order.jump))
    if order.run is not None:
        heading(board, end, order.run, LONGEST_RUN, trim=True)
    gun = None
    if order.shoot is not None:
        gun = _gun(gladiator, end, _free_target(board, end, order.shoot), order)
    if order.charge is not None:
        apart = gap(end, _enemy(board, end, order.charge))
        if apart > CHARGE_RANGE:
            raise Refusal(
                f"Gladiator {order.charge} would be {inches(apart)} away, and a charge needs "
                '12" or less. Move closer, or run instead.'
            )
    return Plan(end, gun)


def is_legal(arena: Arena, gladiator: Gladiator, order: Order) -> bool:
    try:
        plan(arena, gladiator, order)
    except Refusal:
        return False
    return True


def hangs_back(arena: Arena, start: Base, end: Base, order: Order) -> bool:
    """Whether the crowd boos a turn that took a gladiator from `start` to `end` (AR-30)."""
    if not arena.options.boos or order.shoot is not None or order.charge is not None:
        return False
    enemies = arena.board.others(start)
    before, after = (min(gap(own, enemy) for enemy in enemies) for own in (start, end))
    # The slack forgives rounding: a move of 3" may close the gap by a unit or two less.
    return before > CONTACT and before - after < CLOSING_IN - CONTACT


def overwatch_gun(arena: Arena, target: Gladiator, charger: Base) -> Weapon | None:
    """What a charged gladiator is able to fire back with."""
    if arena.opponents(target):
        return None
    apart = gap(target.base, charger)
    return next((gun for gun in target.build.guns if apart <= WEAPONS[gun].reach * INCH), None)


def _check_clauses(gladiator: Gladiator, order: Order) -> None:
    if order.jump and gladiator.build.body is not Body.BIRD:
        raise Refusal('Only a Bird can jump. You move up to 6".')
    if order.run == HOLD:
        raise Refusal("Say where to run, such as: run toward 2.")
    if order.run is not None and order.shoot is not None:
        raise Refusal("You may shoot or run, not both. Drop one of them.")
    if order.run is not None and order.charge is not None:
        raise Refusal("You cannot charge after running. Drop one of them.")
    if order.weapon is not None and order.shoot is None:
        raise Refusal("Say whom to shoot, such as: shoot 2 with pistol.")
    if None not in (order.shoot, order.charge) and order.shoot != order.charge:
        raise Refusal("After shooting you may charge only the enemy you shot at.")


def _enemy(board: Board, own: Base, number: int) -> Base:
    if number == own.number:
        raise Refusal(f"Gladiator {number} is you. Name an enemy.")
    if number not in board:
        raise Refusal(f"Gladiator {number} is not in the arena. Use a number from the picture.")
    return board[number]


def _free_target(board: Board, own: Base, number: int) -> Base:
    target = _enemy(board, own, number)
    if board.engaged_with(target):
        raise Refusal(
            f"Gladiator {number} is in a fight, and nobody may shoot into one. You may charge in."
        )
    return target


def _gun(shooter: Gladiator, end: Base, target: Base, order: Order) -> Weapon:
    guns = shooter.build.guns
    if not guns:
        raise Refusal("You carry nothing that shoots. Run or charge instead.")
    if order.weapon is not None:
        if order.weapon not in guns:
            carried = " or ".join(WEAPONS[gun].name for gun in guns)
            raise Refusal(f"You have no {WEAPONS[order.weapon].name} to fire. Use your {carried}.")
        guns = [order.weapon]
    faults = []
    for gun in guns:
        fault = _fault(gun, gap(end, target), end.at != shooter.at, order.charge is not None)
        if not fault:
            return gun
        faults.append(fault)
    raise Refusal("\n".join(faults))


def _fault(gun: Weapon, apart: int, moved: bool, charging: bool) -> str | None:
    arms = WEAPONS[gun]
    if gun is Weapon.HARPOON and moved:
        return "The Harpoon Gun cannot fire after a move. Hold still to use it."
    if gun is Weapon.HARPOON and charging:
        return "You cannot charge after firing the Harpoon Gun. Drop one of them."
    if apart > arms.reach * INCH:
        return (
            f'The {arms.name} reaches {arms.reach}", and the target would be {inches(apart)} '
            "away. Get closer first."
        )
    return None
