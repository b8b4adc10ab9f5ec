"""The computer player, which is also what standing orders do."""

from rules.ruinquest.combat.throws import worth_saving
from rules.ruinquest.skirmish.actions import (
    Advance,
    Aim,
    Answer,
    Cast,
    Channel,
    Invoke,
    Order,
    Ready,
    Spend,
)
from rules.ruinquest.skirmish.battle import (
    Acting,
    Aiming,
    Battle,
    Channelling,
    Deploying,
    Invoking,
    Rerolling,
)
from rules.ruinquest.skirmish.checking import open_question
from rules.ruinquest.skirmish.standpoint import Standpoint
from rules.ruinquest.skirmish.tactics import (
    Opening,
    castings,
    leaps,
    menace,
    openings,
    rune_damage_odds,
    uses_of,
    worth_of,
)
from rules.ruinquest.terms import Light

RUNE_PRICE = 3.5
"""What a rune is worth if kept to save its bearer, on the scale of `worth_of`."""


def decide(battle: Battle) -> Answer:
    match asked := open_question(battle):
        case Deploying():
            return Ready()
        case Acting():
            return _next_order(battle, asked.side)
        case Invoking():
            stands = [Standpoint(battle, fighter) for fighter in battle.standing(asked.side)]
            return Invoke(now=2 * sum(bool(openings(stand)) for stand in stands) > len(stands))
        case Aiming():
            stand = Standpoint(battle, battle[asked.figure])
            best = max(
                stand.targets(asked.mode),
                key=lambda foe: worth_of(stand.attack_on(foe, asked.mode).single(asked.rf), foe),
            )
            return Aim(target=best.number)
        case Channelling():
            stand = Standpoint(battle, battle[asked.figure])
            cast = max(uses_of(stand, asked.rune), key=lambda cast: rune_worth(stand, cast))
            good = rune_worth(stand, cast) > 0
            return Channel(effect=cast.effect, target=cast.target) if good else Channel()
        case Rerolling():
            bearer = battle[asked.figure]
            struck = asked.target == asked.figure
            dire = struck and worth_saving(asked.roll, asked.face, bearer.wounds)
            return Spend(rune=bearer.runes[0] if dire else None)


def _next_order(battle: Battle, side: int) -> Order | Advance:
    if battle.active:
        found = openings(Standpoint(battle, battle[battle.active.figure]))
        return found[0].order if found else Order(figure=battle.active.figure)
    stands = [Standpoint(battle, fighter) for fighter in battle.to_act(side)]
    # Those who can still charge go first, since they may give the engaged a backstab.
    for stand in sorted(stands, key=lambda stand: bool(stand.engaged_with())):
        if found := openings(stand) or _supported(stand, leaps(stand)):
            return _with_rune(found[0])
    return Advance(figures=tuple(stand.fighter.number for stand in stands))


def _supported(stand: Standpoint, found: list[Opening]) -> list[Opening]:
    """Nobody leaps into a fight that no friend has joined."""
    friends = (other for other in stand.others.values() if other.side == stand.fighter.side)
    return found if any(stand.engaged_with(friend.at) for friend in friends) else []


def _with_rune(opening: Opening) -> Order:
    stand, order = opening.stand, opening.order
    cast = max(castings(stand), key=lambda cast: rune_worth(stand, cast), default=None)
    if cast is None or rune_worth(stand, cast) < RUNE_PRICE:
        return order
    *way, strike = order.deeds
    return Order(figure=order.figure, deeds=(*way, cast, strike))


def rune_worth(stand: Standpoint, cast: Cast) -> float:
    if cast.target:
        target = stand.battle[cast.target]
        if cast.effect == "banish":
            return 1.5 * menace(target)
        odds = rune_damage_odds(target)
        lost = sum(min(wounds, target.wounds) * chance for wounds, chance in enumerate(odds))
        return menace(target) * float(lost / target.wounds + sum(odds[target.wounds :]) / 2)
    if cast.effect == "scare":
        foes = stand.rune_targets(cast.rune, cast.effect)
        return sum(max(10 - foe.figure.rf, 1) / 5 for foe in foes if not foe.figure.fearless)
    if cast.effect == "darkness" or cast.effect == "sunlight":
        return _light_worth(stand, cast.effect)
    return RUNE_PRICE if stand.engaged_with() else 0


def _light_worth(stand: Standpoint, light: Light) -> float:
    """How many more enemies than friends the change would hinder, once battle is joined."""
    battle, worth = stand.battle, 0
    for fighter in (stand.fighter, *stand.others.values()):
        hindered: dict[Light, bool] = {
            "overcast": False,
            "sunlight": fighter.figure.dreads_sunlight,
            "darkness": "darkness creature" not in fighter.figure.tags,
        }
        change = hindered[light] - hindered[battle.light]
        worth += -change if fighter.side == stand.fighter.side else change
    return 1.5 * worth if stand.engaged_with() else min(worth, 1)
