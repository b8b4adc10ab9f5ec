"""The likeliest orders, each labelled with its odds."""

from collections.abc import Iterator
from fractions import Fraction

from bot.kit.text import clip, percent
from cogs.arena.words import ArenaScene, label
from cogs.board import Suggestion
from rules.arena.actions import FIGHT_ON, Action, Order
from rules.arena.odds import Forecast, forecast
from rules.arena.orders import is_legal
from rules.arena.state import Arena, Gladiator
from rules.arena.tables import WEAPONS, Body, Weapon
from rules.board import HOLD, INCH, Away, KeepRange, Toward

_LONGEST_NAME = 16
_WORTH_TRYING = Fraction(1, 6)


def likely_orders(scene: ArenaScene, own: Gladiator) -> list[Suggestion[Action]]:
    """The two best ways at the nearest enemy, then the best at each other one, then the rest."""
    arena = scene.view.arena
    if arena.opponents(own):
        return [Suggestion("Fight on", FIGHT_ON)]
    enemies = [base.number for base in arena.board.enemies(own.base)]
    near, *far = ([*_ways_at(scene, own, enemy)] for enemy in enemies)
    ranked = [*near[:2], *(ways[0] for ways in far), *near[2:]]
    ranked += [way for ways in far for way in ways[1:]]
    away = Away(model=enemies[0])
    for words, order in (
        ("Back off", Order(jump=_flies(own), move=away, run=away)),
        ("Hold", Order()),
    ):
        ranked.append(Suggestion(words + _boos(forecast(arena, own, order)), order))
    return ranked


def gist(ahead: Forecast) -> str:
    """An order's odds in a few words."""
    notes = {"hit": "to hit", "pull": "to haul in", "charge": "to arrive", "boos": "booed"}
    return ", ".join(
        f"{percent(chance.odds)} {notes[chance.of]}"
        for chance in ahead.chances
        if chance.of in notes
    )


def _ways_at(scene: ArenaScene, own: Gladiator, enemy: int) -> Iterator[Suggestion[Action]]:
    arena, whom = scene.view.arena, clip(label(scene, enemy), _LONGEST_NAME)
    toward = Toward(model=enemy)
    charge, odds = _best_charge(arena, own, enemy)
    verb = "Shoot and charge" if charge.shoot else "Charge"
    charging = Suggestion[Action](f"{verb} {whom}, {percent(odds)}", charge)
    if odds >= _WORTH_TRYING:
        yield charging
    for gun in own.build.guns:
        if shot := _shot_from_afar(arena, own, enemy, gun):
            hit = percent(forecast(arena, own, shot).odds("hit"))
            means = f" ({gun})" * (len(own.build.guns) > 1)
            yield Suggestion(f"Shoot {whom}{means}, {hit} to hit", shot)
    if odds < 1:
        run = Order(jump=_flies(own), move=toward, run=toward)
        yield Suggestion(f"Run at {whom}{_boos(forecast(arena, own, run))}", run)
    if 0 < odds < _WORTH_TRYING:
        yield charging
    advance = Order(move=toward)
    yield Suggestion(f"Advance on {whom}{_boos(forecast(arena, own, advance))}", advance)


def _best_charge(arena: Arena, own: Gladiator, enemy: int) -> tuple[Order, Fraction]:
    """A Bird keeps its jump for the swoop unless jumping is the surer way in."""
    best = FIGHT_ON, Fraction()
    for jump in False, True:
        for shoot in enemy, None:
            order = Order(jump=jump, move=Toward(model=enemy), shoot=shoot, charge=enemy)
            if is_legal(arena, own, order):
                odds = forecast(arena, own, order).odds("charge")
                if odds > best[1] * (Fraction(6, 5) if jump else 1):
                    best = order, odds
    return best


def _shot_from_afar(arena: Arena, own: Gladiator, enemy: int, gun: Weapon) -> Order | None:
    """From the edge of the gun's range, or else from where the shooter stands."""
    edge = KeepRange(model=enemy, gap=WEAPONS[gun].reach * INCH)
    attempts = (
        Order(jump=jump, move=move, shoot=enemy, weapon=gun)
        for jump, move in ((_flies(own), edge), (False, edge), (False, HOLD))
    )
    return next((order for order in attempts if is_legal(arena, own, order)), None)


def _flies(gladiator: Gladiator) -> bool:
    return gladiator.build.body is Body.BIRD


def _boos(ahead: Forecast) -> str:
    odds = ahead.odds("boos")
    return "" if not odds else ", −1 favour" if odds == 1 else f", {percent(odds)} booed"
