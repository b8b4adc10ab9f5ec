"""The orders worth giving a figure, each with a rough worth."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.board import Square
from rules.ruinquest.combat.attack import Attack, defences, total
from rules.ruinquest.combat.odds import Spread, damage_odds, split_if_better, toll
from rules.ruinquest.combat.runes import AIMED, POWERS, WILD
from rules.ruinquest.figures.figure import RANGES
from rules.ruinquest.skirmish.actions import Advance, Cast, Deed, Jump, Move, Order, Strike
from rules.ruinquest.skirmish.battle import Battle, Fighter
from rules.ruinquest.skirmish.field import crow_flight, distance
from rules.ruinquest.skirmish.standpoint import Standpoint
from rules.ruinquest.terms import Mode, Rune


class Opening(NamedTuple):
    """An attack that a figure could make, with any move that it takes."""

    worth: float
    order: Order
    strike: Strike
    """The order's last deed."""
    stand: Standpoint
    """Where it would be made from."""


def menace(fighter: Fighter) -> float:
    """What is gained by being rid of a figure."""
    return fighter.figure.rf + 2 * fighter.leader + 2


def worth_of(attack: Attack, target: Fighter) -> float:
    lost, slain = toll(attack, target.wounds)
    return menace(target) * (lost / target.wounds + slain / 2)


def openings(stand: Standpoint, *, rooted: bool = False) -> list[Opening]:
    """The best way at each enemy with each weapon, best first. An engaged figure stays put."""
    used = stand.battle.so_far(stand.fighter)
    if used.attacked:
        return []
    rooted = rooted or used.moved or bool(stand.engaged_with())
    figure = stand.fighter.figure
    modes: list[Mode] = ["melee", *figure.missiles]
    found = []
    for mode in modes:
        for foe in stand.foes:
            if distance(stand.at, foe.at) <= RANGES[mode] + (0 if rooted else figure.move):
                at = vantage(stand, foe, mode, [stand.at] if rooted else stand.routes)
                if at:
                    found.append(_opening(stand, foe, mode, at, Move))
    return sorted(found, key=lambda opening: -opening.worth)


def leaps(stand: Standpoint) -> list[Opening]:
    """Melee attacks after the figure's own mystic move, best first."""
    if not stand.fighter.jumps or stand.battle.so_far(stand.fighter).attacked:
        return []
    landings = stand.landings()
    spots = ((foe, vantage(stand, foe, "melee", landings)) for foe in stand.foes)
    found = (_opening(stand, foe, "melee", at, Jump) for foe, at in spots if at)
    return sorted(found, key=lambda opening: -opening.worth)


def vantage(
    stand: Standpoint, foe: Fighter, mode: Mode, squares: Iterable[Square]
) -> Square | None:
    """The best of these squares to attack from: for a shot, the first that will do."""
    if mode != "melee":
        clear = (at for at in squares if stand.in_reach(foe, RANGES[mode], at))
        return next((at for at in clear if not stand.engaged_with(at)), None)
    return min(
        (at for at in squares if distance(at, foe.at) == 1),
        key=lambda at: (
            not stand.backstabs(foe, at),
            len(stand.engaged_with(at)),
            crow_flight(stand.at, at),
        ),
        default=None,
    )


def _opening(
    stand: Standpoint, foe: Fighter, mode: Mode, at: Square, going: type[Move] | type[Jump]
) -> Opening:
    there = stand.moved(at)
    attack = split_if_better(there.attack_on(foe, mode), foe.wounds)
    way: list[Deed] = [going(to=at)] if at != stand.at else []
    strike = Strike(target=foe.number, mode=mode, split=attack.split)
    order = Order(figure=stand.fighter.number, deeds=(*way, strike))
    return Opening(worth_of(attack, foe), order, strike, there)


def uses_of(stand: Standpoint, rune: Rune) -> Iterator[Cast]:
    """Every effect that the rune could have from here."""
    if rune in WILD:
        yield Cast(rune=rune)
    for effect, power in POWERS[rune].items():
        foes = stand.rune_targets(rune, effect)
        if effect in AIMED:
            yield from (Cast(rune=rune, effect=effect, target=foe.number) for foe in foes)
        elif foes or power.reach is None:
            yield Cast(rune=rune, effect=effect)


def castings(stand: Standpoint) -> list[Cast]:
    if stand.battle.so_far(stand.fighter).cast:
        return []
    return [cast for rune in dict.fromkeys(stand.fighter.runes) for cast in uses_of(stand, rune)]


def rune_damage_odds(target: Fighter) -> Spread:
    traits = target.figure.traits
    return damage_odds(total(defences(dodge="dodge" in traits, tough="tough" in traits)))


def general_advance(battle: Battle, side: int) -> Advance | None:
    """For the figures that have yet to act and no enemy within their reach."""
    idle = [
        fighter.number
        for fighter in battle.to_act(side)
        if not (battle.active and battle.active.figure == fighter.number)
        and not openings(Standpoint(battle, fighter))
    ]
    return Advance(figures=tuple(idle)) if idle else None
