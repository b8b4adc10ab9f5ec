"""Exact odds, through icepool. This can take minutes, so the bot leaves it to another process."""

from fractions import Fraction

import icepool

from rules.notation.expression import OPERATIONS, Arithmetic, Bracket, Expression, Negative, Roll
from rules.notation.pools import Chain, Pool
from rules.notation.summary import CutOff, Odds, summarise

RAREST_RUN = Fraction(1, 1_000_000)
"""A die's explosions are followed until one more would be this rare."""
_MOST_PAIRS = 2_000_000
_MOST_FACES = 200_000


class TooCostly(Exception):
    """It is plain without trying that the sums would take seconds."""


def odds(roll: Roll, target: int | None = None) -> Odds:
    """The odds of one repeat. It raises ZeroDivisionError if any throw would divide by zero."""
    cut_offs: list[CutOff] = []
    return summarise(dict(distribution(roll.expression, cut_offs)), cut_offs, target)


def distribution(expression: Expression, cut_offs: list[CutOff]) -> icepool.Die:
    match expression:
        case Pool():
            return _pool(expression, cut_offs)
        case Chain():
            return _chain(expression)
        case Arithmetic(first, rest):
            die = distribution(first, cut_offs)
            for sign, term in rest:
                operand = distribution(term, cut_offs)
                if len(die) * len(operand) > _MOST_PAIRS:
                    raise TooCostly
                die = OPERATIONS[sign](die, operand)
            return die
        case Negative(inside):
            return -distribution(inside, cut_offs)
        case Bracket(inside):
            return distribution(inside, cut_offs)
        case _:
            return icepool.Die([expression])


def _pool(pool: Pool, cut_offs: list[CutOff]) -> icepool.Die:
    die = _throw(pool)
    top = pool.die.faces[-1]
    if pool.explodes and pool.count and top in die:
        again = die.probability(top)
        depth = 1
        while again ** (depth + 1) > RAREST_RUN:
            depth += 1
        if len(die) * depth > _MOST_FACES:
            raise TooCostly
        die = die.explode([top], depth=depth)
        # The union bound: exact for one die, and a hair too high for several.
        cut_offs.append(CutOff(pool.die.name, depth, pool.count * again ** (depth + 1)))
    if pool.selections:
        kept = die.pool(pool.count)[pool.kept.start : pool.kept.stop]
        return kept.sum(map=pool.worth) if pool.success else kept.sum()
    return _sum(die.map(pool.worth).simplify() if pool.success else die, pool.count)


def _throw(pool: Pool) -> icepool.Die:
    if len(pool.die.faces) > _MOST_FACES:
        raise TooCostly
    die = icepool.Die(pool.die.faces)
    if pool.reroll is None:
        return die
    rerolled = [face for face in pool.die.faces if face in pool.reroll]
    if len(rerolled) == len(die):
        return die  # Every face is rerolled once, which changes no odds.
    return die.reroll(rerolled, depth=1 if pool.reroll.once else "inf").simplify()


def _chain(chain: Chain) -> icepool.Die:
    gets_through = icepool.Die([1])
    for stage in chain.stages:
        passes = _pool(stage.pool(1, chain.die), [])
        gets_through *= 1 - passes if stage.is_save else passes
    return _sum(gets_through.simplify(), chain.count)


def _sum(die: icepool.Die, count: int) -> icepool.Die:
    """By doubling: icepool's own `count @ die` recurses once for each die."""
    if count < 2:
        return die if count else icepool.Die([0])
    if (count // 2 * (len(die) - 1)) ** 2 > _MOST_PAIRS:
        raise TooCostly
    half = _sum(die, count // 2)
    return half + half + die if count % 2 else half + half
