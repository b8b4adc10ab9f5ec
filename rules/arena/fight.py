"""A fight round, and the Demons who slip away after one."""

from rules.arena import blows
from rules.arena.events import HitAndRun, Revved
from rules.arena.state import Gladiator
from rules.arena.tables import Body, Weapon
from rules.arena.turn import Turn
from rules.board import COMPASS, INCH, Point


def fight_round(turn: Turn) -> list[Gladiator]:
    """Fights one round if the active gladiator is engaged, and gives those who took part."""
    fighters = _linked(turn)
    stances = {fighter.number: _take_stance(turn, fighter) for fighter in fighters}
    if turn.swooped and turn.charged:
        victim = turn.arena[turn.charged]
        turn.strike(turn.active, victim, blows.wrath(victim), blows.WRATH_INITIATIVE)
        turn.remove_slain()

    waiting = [fighter for fighter in fighters if stances[fighter.number].attacks]
    parried: set[int] = set()
    while waiting and not turn.decided:
        steps = [blows.striking_order(f, fresh=stances[f.number].fresh) for f in waiting]
        now = max(steps)
        strikers = [f for f, step in zip(waiting, steps, strict=True) if step == now]
        waiting = [f for f, step in zip(waiting, steps, strict=True) if step < now]
        for striker, target in [(striker, _target(turn, striker)) for striker in strikers]:
            if target:
                blow = blows.melee(striker, stances[striker.number], target, stances[target.number])
                if target.number in parried:
                    blow = blow._replace(parried=False)
                if turn.strike(striker, target, blow, now).parry:
                    parried.add(target.number)
        turn.remove_slain()
    return fighters


def hit_and_run(turn: Turn, fighters: list[Gladiator]) -> None:
    for demon in fighters:
        if demon.build.body is not Body.DEMON or not turn.arena.opponents(demon):
            continue
        when = turn.orders_of(demon).hit_and_run
        if when == "never" or (when == "others" and demon is turn.active):
            continue
        start, face = demon.at, turn.dice.d6()
        distance = turn.dice.pool(3) if face <= demon.initiative else ()
        demon.at = _escape(turn, demon, sum(distance) * INCH)
        turn.events.append(
            HitAndRun(
                number=demon.number,
                start=start,
                end=demon.at,
                face=face,
                initiative=demon.initiative,
                distance=distance,
            )
        )


def _escape(turn: Turn, demon: Gladiator, length: int) -> Point:
    board, point = turn.arena.board, turn.orders_of(demon).flee
    away = COMPASS[point] if point else turn.arena.opponents(demon)[0].at.to(demon.at)
    end = board.move(demon.base, away, length)
    return end if end != demon.at else board.move(demon.base, demon.at.to(board.centre), length)


def _linked(turn: Turn) -> list[Gladiator]:
    """Everyone joined to the active gladiator by a chain of contacts, in sequence."""
    found: set[int] = set()
    edge = turn.arena.opponents(turn.active)
    while edge:
        if (fighter := edge.pop()).number not in found:
            found.add(fighter.number)
            edge += turn.arena.opponents(fighter)
    return [fighter for fighter in turn.in_sequence() if fighter.number in found]


def _take_stance(turn: Turn, fighter: Gladiator) -> blows.Stance:
    turn.joins_fight(fighter)
    saw = None
    if Weapon.SAW in fighter.build.weapons:
        saw = turn.dice.d6()
        turn.events.append(Revved(number=fighter.number, face=saw))
    return blows.stance(
        fighter,
        turn.arena.opponents(fighter),
        fresh=fighter.number in turn.fresh,
        charged=fighter is turn.active and turn.charged is not None,
        saw=saw,
    )


def _target(turn: Turn, striker: Gladiator) -> Gladiator | None:
    named = turn.orders_of(striker).target
    charged = turn.charged if striker is turn.active else None
    return min(
        turn.arena.opponents(striker),
        key=lambda enemy: (enemy.number != named, enemy.number != charged, enemy.wounds),
        default=None,
    )
