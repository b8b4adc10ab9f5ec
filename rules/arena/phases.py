"""A turn from start to finish: move, shoot or run, assault, end of turn."""

from rules.arena import blows
from rules.arena.actions import Order
from rules.arena.attack import throw
from rules.arena.events import Booed, Charged, Mended, Moved, Pulled, TurnBegan
from rules.arena.fight import fight_round, hit_and_run
from rules.arena.orders import Plan, hangs_back, overwatch_gun
from rules.arena.state import Gladiator
from rules.arena.tables import Body, Mask, Weapon
from rules.arena.turn import Turn
from rules.board import HOLD, INCH, Contact, Move, Toward, walk

IT_WILL_NOT_DIE = 5


def play_turn(turn: Turn, order: Order, plan: Plan) -> None:
    """Plays an order that has been checked. It stops short once the match is decided."""
    arena, active = turn.arena, turn.active
    start, engaged = active.base, active.number not in turn.fresh
    turn.events.append(TurnBegan(number=active.number, round=arena.round, engaged=engaged))
    if order.move != HOLD:
        active.at = end = plan.end.at
        turn.events.append(Moved(number=active.number, start=start.at, end=end, jump=order.jump))
    if order.run is not None:
        _run(turn, order.run)
    if hangs_back(arena, start, active.base, order):
        active.favour -= 1
        active.booed += 1
        turn.events.append(Booed(number=active.number))
    if order.shoot is not None and plan.gun:
        _shoot(turn, arena[order.shoot], plan.gun)
    if order.charge is not None and arena[order.charge].alive and turn.charged is None:
        _charge(turn, arena[order.charge], on_the_wing=swoops(active, order))
    fighters = fight_round(turn)
    if not turn.decided:
        turn.test_blindness()
        hit_and_run(turn, fighters)
        _mend(turn)
        turn.expire_conditions()


def swoops(charger: Gladiator, order: Order) -> bool:
    """A Bird that saved its jump for the charge re-rolls it, and gains Hammer of Wrath."""
    return charger.build.body is Body.BIRD and not order.jump


def _run(turn: Turn, move: Move) -> None:
    runner, die = turn.active, turn.dice.d6()
    end = walk(turn.arena.board, runner.base, move, die * INCH, trim=True).at
    turn.events.append(Moved(number=runner.number, start=runner.at, end=end, run=die))
    runner.at = end


def _shoot(turn: Turn, target: Gladiator, gun: Weapon) -> None:
    struck = turn.strike(turn.active, target, blows.shot(turn.active, target, gun))
    turn.remove_slain()
    if gun is Weapon.HOOK and struck.hits and target.alive:
        _pull(turn, target)
    turn.test_blindness()


def _pull(turn: Turn, target: Gladiator) -> None:
    board, shooter, start = turn.arena.board, turn.active, target.at
    contact = board.contact(target.base, shooter.base)
    grip = throw(turn.dice, 1, target.build.profile.strength + 1)
    distance = turn.dice.pool(2) if grip.passed else ()
    if contact and _arrives(contact, distance):
        target.at, turn.charged = contact.at, target.number
    elif distance:
        toward = Toward(model=shooter.number)
        target.at = walk(board, target.base, toward, sum(distance) * INCH).at
    turn.events.append(
        Pulled(
            number=target.number,
            start=start,
            end=target.at,
            by=shooter.number,
            grip=grip,
            distance=distance,
            need=contact.need if contact else None,
            arrived=turn.charged is not None,
        )
    )


def _charge(turn: Turn, target: Gladiator, *, on_the_wing: bool) -> None:
    charger, start = turn.active, turn.active.at
    gun = overwatch_gun(turn.arena, target, charger.base)
    if gun and turn.orders_of(target).overwatch:
        turn.strike(target, charger, blows.shot(target, charger, gun, overwatch=True))
        turn.remove_slain()
        if not charger.alive:
            return
    contact = turn.arena.board.contact(charger.base, target.base)
    throws = [turn.dice.pool(2)]
    if on_the_wing and not _arrives(contact, throws[0]):
        throws.append(turn.dice.pool(2))
    if contact and _arrives(contact, throws[-1]):
        charger.at, turn.charged, turn.swooped = contact.at, target.number, on_the_wing
    turn.events.append(
        Charged(
            number=charger.number,
            start=start,
            end=charger.at,
            target=target.number,
            need=contact.need if contact else None,
            throws=tuple(throws),
            arrived=turn.charged is not None,
        )
    )


def _arrives(contact: Contact | None, faces: tuple[int, ...]) -> bool:
    return contact is not None and sum(faces) >= contact.need


def _mend(turn: Turn) -> None:
    jester = turn.active
    hurt = jester.alive and jester.wounds < jester.build.profile.wounds
    if hurt and jester.build.mask is Mask.JESTER:
        roll = throw(turn.dice, 1, IT_WILL_NOT_DIE)
        jester.wounds += roll.passed
        turn.events.append(Mended(number=jester.number, throw=roll))
