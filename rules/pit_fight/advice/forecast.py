"""The preview of an activation: where it ends, and what each of its dice needs."""

from fractions import Fraction
from functools import cache
from itertools import product

from rules.board import INCH, SMALL_BLAST, Base, Board, Point, step
from rules.core import Chance, Preview
from rules.pit_fight.actions import Order, Swing
from rules.pit_fight.advice.odds import Exchange, fight_round, lives_of, on, striker, volley
from rules.pit_fight.checks import check_order, check_swing
from rules.pit_fight.equipment import SWING_NEED, Item
from rules.pit_fight.needs import melee_target, overwatch_need, shot_need
from rules.pit_fight.play.swing import in_the_way
from rules.pit_fight.state import Fighter, View


class Attack(Preview):
    """One clause's dice against one model. Each chance supposes that its die comes to be rolled."""

    target: int
    chances: tuple[Chance, ...]
    """Of "hit", "backfire", "overwatch", "charge", "strike" and "struck", as they apply."""
    caught: tuple[int, ...] = ()
    """Other models under a blast, or touched on arrival."""
    at: Point | None = None
    """Where a charge would arrive."""


class Forecast(Preview):
    end: Point
    """For a swing, the farthest that it could go."""
    shot: Attack | None = None
    charges: tuple[Attack, ...] = ()
    fight: Attack | None = None
    swept: tuple[Attack, ...] = ()


def forecast_order(view: View, order: Order) -> Forecast:
    board = view.board()
    end = check_order(view, board, view.seat, order)
    fighter = view.fighters[order.model]
    if touching := [base.number for base in board.engaged_with(end)]:
        target = melee_target(view, view.standing(fighter), touching, None)
        fight = Attack(
            target=target, chances=_blows(view, fighter, target, touching, charged=False)
        )
        return Forecast(end=end.at, fight=fight, chances=fight.chances)

    shot = _shot(view, board.with_base(end), fighter, order) if order.shoot else None
    if shot and fighter.ammo:
        fighter = fighter.model_copy(update={"ammo": 0})
    charges = tuple(_charge(view, board, fighter, end, target) for target in order.charge)
    chances = (*(shot.chances if shot else ()), *(charges[0].chances if charges else ()))
    return Forecast(end=end.at, shot=shot, charges=charges, chances=chances)


def forecast_swing(view: View, swing: Swing) -> Forecast:
    board = view.board()
    direction = check_swing(view, board, view.seat, swing)
    user, most = board[swing.model], 6 * swing.dice * INCH
    swept = tuple(
        Attack(
            target=number,
            chances=(
                Chance(
                    of="reach", odds=swing_reaches(swing.dice, need), need=max(need, swing.dice)
                ),
                Chance(of="hit", odds=on(SWING_NEED), need=SWING_NEED),
            ),
        )
        for along, number in in_the_way(board, user, direction, most)
        if swing_reaches(swing.dice, need := -(-along // INCH))
    )
    tangle = Chance(of="backfire", odds=1 - swing_reaches(swing.dice, 0))
    end = step(user.at, direction, board.room(user, direction, most))
    return Forecast(end=end, swept=swept, chances=(tangle,) if tangle.odds else ())


@cache
def swing_reaches(dice: int, inches: int) -> Fraction:
    """Three equal dice go nowhere."""
    throws = list(product(range(1, 7), repeat=dice))
    reaching = sum(sum(t) >= inches and (dice == 2 or len(set(t)) > 1) for t in throws)
    return Fraction(reaching, len(throws))


def melee(
    view: View, fighter: Fighter, target: int, touching: list[int], *, charged: bool
) -> Exchange:
    replies = {n: striker(view, view.fighters[n], fighter.number) for n in touching}
    mine = striker(view, fighter, target, charged=charged)
    return fight_round(mine, replies.pop(target), lives_of(view, target), tuple(replies.values()))


def _shot(view: View, board: Board, firer: Fighter, order: Order) -> Attack:
    target, need = order.shoot[0], shot_need(view, firer, board[firer.number])
    lives = [lives_of(view, number) for number in dict.fromkeys(order.shoot)]
    exchange = volley(order.shots, need, sum(lives), lives[0])
    risk, caught = exchange.death, []
    if firer.item in (Item.STICK_BOMB, Item.PSYCHIC):
        caught = [
            b.number for b in board.covered(board[target].at, SMALL_BLAST) if b.number != target
        ]
    if firer.item is Item.PSYCHIC:
        risk = 1 - on(need)
    chances = [Chance(of="hit", odds=exchange.hit, need=need)]
    if risk:
        chances.append(Chance(of="backfire", odds=risk))
    return Attack(target=target, chances=tuple(chances), caught=tuple(caught))


def _charge(view: View, board: Board, charger: Fighter, end: Base, number: int) -> Attack:
    target, chances = view.fighters[number], []
    need = overwatch_need(view, board, target, end)
    if need and view.standing(target).fires(target):
        chances.append(Chance(of="overwatch", odds=on(need), need=need))
    contact = board.contact(end, target.base)
    if contact is None:
        return Attack(target=number, chances=(*chances, Chance(of="charge", odds=Fraction(0))))
    touching = [base.number for base in board.engaged_with(end.placed(contact.at))]
    struck = melee_target(view, view.standing(charger), touching, number)
    chances.append(Chance(of="charge", odds=contact.odds, need=contact.need))
    chances += _blows(view, charger, struck, touching, charged=True)
    caught = tuple(n for n in touching if n != number)
    return Attack(target=number, chances=tuple(chances), caught=caught, at=contact.at)


def _blows(
    view: View, fighter: Fighter, target: int, touching: list[int], *, charged: bool
) -> tuple[Chance, Chance]:
    exchange = melee(view, fighter, target, touching, charged=charged)
    reply = striker(view, view.fighters[target], fighter.number)
    return (
        Chance(of="strike", odds=exchange.hit, need=striker(view, fighter, target).need),
        Chance(of="struck", odds=exchange.death, need=reply.need),
    )
