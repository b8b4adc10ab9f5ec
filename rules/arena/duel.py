"""A rough reckoning of a fight to the death between two gladiators, for the computer player.

It leaves out conditions, a Jester's healing and Hit and Run.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.arena import blows, odds
from rules.arena.builds import Build
from rules.arena.state import Gladiator
from rules.arena.tables import Body, Weapon
from rules.board import NOWHERE

_ROUNDS = 10


class Duel(NamedTuple):
    """From the charger's side."""

    victory: float
    """The chance of being the one left standing. Falling together counts half."""
    hits: float
    """How many more hits it lands than it takes, on average."""

    def turned_round(self) -> "Duel":
        return Duel(1 - self.victory, -self.hits)


class Volley(NamedTuple):
    hits: float
    wounds: tuple[float, ...]
    """The chance of dealing none, one, and two or more."""


@lru_cache(maxsize=4096)
def volley(blow: blows.Blow) -> Volley:
    spread = odds.wounds(blow)
    dealt = spread.get(0, 0), spread.get(1, 0), odds.at_least(2, spread)
    landed = sum(count * chance for count, chance in odds.hits(blow).items())
    return Volley(float(landed), tuple(map(float, dealt)))


def duel(charger: Gladiator, target: Gladiator) -> Duel:
    return _duel(charger.build, charger.wounds, target.build, target.wounds)


@lru_cache(maxsize=1024)
def _duel(charging: Build, own_wounds: int, charged: Build, their_wounds: int) -> Duel:
    own, foe = (
        Gladiator(number=0, seat=0, build=build, at=NOWHERE, wounds=0)
        for build in (charging, charged)
    )
    first = _Exchange(
        _swings(own, foe, fresh=True, charged=True),
        _swings(foe, own, fresh=True),
        _edge(own, foe, fresh=True),
    )
    later = _Exchange(_swings(own, foe), _swings(foe, own), _edge(own, foe))
    exchanges = [first, *[later] * _ROUNDS]
    if charging.body is Body.BIRD:
        exchanges.insert(0, _Exchange(volley(blows.wrath(foe)), Volley(0, (1, 0, 0)), 1))

    fighting = {(own_wounds, their_wounds): 1.0}
    victory = hits = 0.0
    for exchange in exchanges:
        after: dict[tuple[int, int], float] = defaultdict(float)
        for wounds, reached in fighting.items():
            for chance, mine, theirs, margin in exchange.results(*wounds):
                hits += reached * chance * margin
                if mine > 0 and theirs > 0:
                    after[mine, theirs] += reached * chance
                elif theirs <= 0:
                    victory += reached * chance * (1 if mine > 0 else 0.5)
        fighting = after
    return Duel(victory + sum(fighting.values()) / 2, hits)


class _Exchange(NamedTuple):
    own: Volley
    theirs: Volley
    edge: int
    """Above zero if the charger strikes first."""

    def results(self, mine: int, theirs: int) -> Iterator[tuple[float, int, int, float]]:
        """Each with its chance, the Wounds left to either side, and the margin in hits."""
        for dealt, dealing in enumerate(self.own.wounds):
            for taken, taking in enumerate(self.theirs.wounds):
                struck = self.edge >= 0 or taken < mine
                answered = self.edge <= 0 or dealt < theirs
                margin = struck * self.own.hits - answered * self.theirs.hits
                yield dealing * taking, mine - taken * answered, theirs - dealt * struck, margin


def _edge(own: Gladiator, foe: Gladiator, *, fresh: bool = False) -> int:
    return blows.striking_order(own, fresh=fresh) - blows.striking_order(foe, fresh=fresh)


def _swings(
    attacker: Gladiator, target: Gladiator, *, fresh: bool = False, charged: bool = False
) -> Volley:
    """One round's attacks, averaged over the faces of a Sawblade's die."""
    theirs = blows.stance(target, [attacker], fresh=fresh, charged=False)
    volleys = []
    for saw in range(1, 7) if Weapon.SAW in attacker.build.weapons else [None]:
        own = blows.stance(attacker, [target], fresh=fresh, charged=charged, saw=saw)
        volleys.append(volley(blows.melee(attacker, own, target, theirs)))
    dealt = (sum(each.wounds[count] for each in volleys) / len(volleys) for count in range(3))
    return Volley(sum(each.hits for each in volleys) / len(volleys), tuple(dealt))
