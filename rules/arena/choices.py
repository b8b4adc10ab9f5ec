"""A useful set of legal orders, and the one that a missed deadline plays."""

from collections.abc import Iterator

from rules.arena.actions import FIGHT_ON, Order
from rules.arena.orders import CLOSING_IN, allowance, end_of, is_legal
from rules.arena.state import Arena, Gladiator
from rules.arena.tables import WEAPONS, Body
from rules.board import CHARGE_RANGE, HOLD, INCH, Away, Bearing, KeepRange, Move, To, Toward

NEAREST = 3
"""How many enemies the set takes an interest in."""


def default_order(arena: Arena, own: Gladiator) -> Order:
    """Toward the nearest enemy, shooting it and charging it as far as that is legal."""
    nearest = arena.board.enemies(own.base)[0].number
    move = Toward(model=nearest)
    attempts = (
        Order(move=move, shoot=shoot, charge=charge)
        for charge in (nearest, None)
        for shoot in (nearest, None)
    )
    return next((order for order in attempts if is_legal(arena, own, order)), FIGHT_ON)


def useful_orders(arena: Arena, own: Gladiator) -> list[Order]:
    if arena.opponents(own):
        return [FIGHT_ON]
    board = arena.board
    enemies = [base.number for base in board.enemies(own.base)[:NEAREST]]
    orders: list[Order] = []
    reached = set()
    for jump in (False, True) if own.build.body is Body.BIRD else (False,):
        for move, enemy in _moves(own, enemies):
            end = end_of(board, own.base, move, allowance(jump)).at
            if (end, enemy) not in reached:
                reached.add((end, enemy))
                orders += _follow_ups(own, jump, move, enemy)
    return [order for order in dict.fromkeys(orders) if is_legal(arena, own, order)]


def _moves(own: Gladiator, enemies: list[int]) -> Iterator[tuple[Move, int]]:
    """Each with the enemy to shoot or charge after it."""
    reaches = sorted({CHARGE_RANGE, *(WEAPONS[gun].reach * INCH for gun in own.build.guns)})
    for enemy in enemies:
        yield HOLD, enemy
        yield Toward(model=enemy), enemy
        for reach in reaches:
            yield KeepRange(model=enemy, gap=reach), enemy
    nearest = enemies[0]
    yield Toward(model=nearest, length=CLOSING_IN), nearest
    yield Away(model=nearest), nearest
    yield To(), nearest
    for point in "nesw":
        yield Bearing(point=point), nearest


def _follow_ups(own: Gladiator, jump: bool, move: Move, enemy: int) -> Iterator[Order]:
    guns = own.build.guns
    closing = move == HOLD or isinstance(move, Toward | KeepRange)
    for charge in (None, enemy) if closing else (None,):
        yield Order(jump=jump, move=move, charge=charge)
        for gun in guns:
            named = gun if len(guns) > 1 else None
            yield Order(jump=jump, move=move, shoot=enemy, weapon=named, charge=charge)
    if isinstance(move, Toward | Away | Bearing) and move.length is None:
        yield Order(jump=jump, move=move, run=move)
