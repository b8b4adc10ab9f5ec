"""A rule of thumb for terms, from the little that the referee can see: sizes, ranges and ruins."""

import re
from functools import cache

from rules.free_form.battle import Battle
from rules.free_form.forces.roster import BUILDS, Size
from rules.free_form.rolling import Harm, Luck, die_odds
from rules.free_form.scenarios.scenario import Escape, Slay
from rules.free_form.terms import Effect, Matchup, Terms

SHOTS: dict[Size, int] = {"small": 1, "man": 1, "large": 1, "huge": 2}
SWINGS: dict[Size, int] = {"small": 1, "man": 1, "large": 3, "huge": 3}
LONG_RANGE = 24

_RANKS = list(BUILDS)
_SNARES = re.compile(r"\b(?:nets?|webs?|webber|bolas?|lasso|snare)\b", re.IGNORECASE)
_WORTH: dict[Luck | Harm, float] = {"down": 1, "netted": 0.5, "wounded": 0.4, "knocked_down": 0.2}


def fair_terms(battle: Battle, matchup: Matchup, effect: Effect | None = None) -> Terms:
    lines = battle.lines
    attacker, target = lines[matchup.attacker], lines[matchup.target]
    weapon = None if matchup.weapon is None else attacker.weapons[matchup.weapon]
    snares = bool(weapon and _SNARES.search(weapon.name))
    need = 4 + matchup.in_ruin + (weapon.range >= LONG_RANGE) if weapon else 3
    if effect == "net" or (snares and not effect):
        return Terms(need=need if snares else 5, effect="net")
    bigger = _RANKS.index(attacker.size) - _RANKS.index(target.size)
    dice = (SHOTS if weapon else SWINGS)[attacker.size]
    mod = max(-2, min(2, bigger)) - 2 * _has_a_hero(battle, matchup.target)
    return Terms(need=need, mod=max(-3, mod), dice=dice)


def _has_a_hero(battle: Battle, line: int) -> bool:
    """A model that decides the battle should not fall to the first lucky shot."""
    objectives = (objective for side in battle.scenario.objectives for objective in side)
    return any(isinstance(o, Slay | Escape) and battle[o.model].line == line for o in objectives)


def usual_terms(battle: Battle, matchup: Matchup) -> Terms:
    return battle.precedent(matchup) or fair_terms(battle, matchup)


@cache
def worth(terms: Terms, wounds: int = 0) -> float:
    """Roughly how much of a target one model's attack removes, from 0 to 1."""
    one = sum(_WORTH.get(result, 0) * float(p) for result, p in die_odds(terms, wounds).items())
    return 1 - (1 - one) ** terms.dice
