"""Exact odds of a volley and of a fight round, before any blast that they might set off."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.core import Dice, exact_odds
from rules.pit_fight.needs import PSYCHIC_NEED, backfires, casts, melee_need, strike_step
from rules.pit_fight.state import HITS_TO_SLAY, PITMASTER, Fighter, View


class Exchange(NamedTuple):
    """The chances, for the active model, of hitting, of finishing its target, and of dying."""

    hit: Fraction
    kill: Fraction
    death: Fraction
    hits: Fraction
    """How many it can expect to land."""


class Striker(NamedTuple):
    step: int
    need: int
    dice: int = 1
    casts: bool = False


def on(need: int) -> Fraction:
    return Fraction(7 - need, 6)


def lives_of(view: View, number: int) -> int:
    return HITS_TO_SLAY - view.hits if number == PITMASTER else 1


@cache
def volley(shots: int, need: int, lives: int, first_lives: int | None = None) -> Exchange:
    """It stops after `lives` hits in all. `first_lives` of them finish the first target."""
    ends: dict[tuple[int, bool], Fraction] = defaultdict(Fraction, {(0, False): Fraction(1)})
    for count in range(1, shots + 1):
        firing = {hits: ends.pop((hits, False), 0) for hits in range(lives)}
        for hits, chance in firing.items():
            for die in range(1, 7):
                ends[hits + (die >= need), backfires(count, die, need)] += Fraction(chance, 6)
    return _summed(ends, first_lives or lives)


def striker(view: View, fighter: Fighter, target: int, *, charged: bool = False) -> Striker:
    orders = view.standing(fighter)
    step = strike_step(fighter, target, charged=charged)
    if casts(fighter, orders):
        return Striker(step, PSYCHIC_NEED, casts=True)
    return Striker(step, melee_need(fighter, orders), 2 if charged else 1)


@cache
def fight_round(
    active: Striker, target: Striker, lives: int, others: Sequence[Striker] = ()
) -> Exchange:
    """`others` are further enemies in contact. Enemies are taken not to use a Psychic power."""

    def attack(dice: Dice) -> tuple[int, bool]:
        hits = sum(die >= active.need for die in dice.pool(active.dice))
        return min(hits, lives), active.casts and not hits

    def spared(enemies: Sequence[Striker]) -> Fraction:
        chance = Fraction(1)
        for enemy in enemies:
            chance *= 1 - on(enemy.need)
        return chance

    everyone = [target, *others]
    strikes = spared([enemy for enemy in everyone if enemy.step < active.step])
    ends: dict[tuple[int, bool], Fraction] = defaultdict(Fraction, {(0, True): 1 - strikes})
    for (hits, burst), chance in exact_odds(attack).items():
        replying = others if hits == lives and target.step > active.step else everyone
        lives_on = 0 if burst else spared([e for e in replying if e.step >= active.step])
        ends[hits, False] += strikes * chance * lives_on
        ends[hits, True] += strikes * chance * (1 - lives_on)
    return _summed(ends, lives)


def _summed(ends: dict[tuple[int, bool], Fraction], lives: int) -> Exchange:
    none = Fraction(0)
    return Exchange(
        hit=sum((chance for (hits, _), chance in ends.items() if hits), none),
        kill=sum((chance for (hits, _), chance in ends.items() if hits >= lives), none),
        death=sum((chance for (_, dead), chance in ends.items() if dead), none),
        hits=sum((chance * hits for (hits, _), chance in ends.items()), none),
    )
