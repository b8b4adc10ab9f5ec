"""Whom the coming cycle could kill, which is when a fight is worth stopping (CO-6)."""

import itertools
from collections.abc import Mapping

from rules.treasure_hunt.actions import Tactic
from rules.treasure_hunt.fight import cover, moves, tactics
from rules.treasure_hunt.fight.strikes import strike_damage
from rules.treasure_hunt.party import Hero
from rules.treasure_hunt.state import Delve, Foe
from rules.treasure_hunt.tables.creatures import Ability, Hex
from rules.treasure_hunt.tables.terms import POISON_TAKES_HP


def as_planned(delve: Delve, chosen: Mapping[int, Tactic]) -> Delve:
    """The delve with the Cover that these tactics would bring, to be read and not changed."""
    assert delve.fight
    covers = cover.planned(delve, chosen)
    if covers == delve.fight.covers:
        return delve
    return delve.model_copy(update={"fight": delve.fight.model_copy(update={"covers": covers})})


def imperilled(delve: Delve, chosen: Mapping[int, Tactic] | None = None) -> list[int]:
    """By these tactics or the answers so far. Any creature counts, since kills shift the pairs."""
    chosen = cover.answered(delve) if chosen is None else chosen
    delve = as_planned(delve, chosen)

    def blow(misser: Hero, victim: Hero) -> int:
        """The most that this hero's miss could cost the victim."""
        for foe in sorted(delve.foes, key=lambda foe: -worst_damage(delve, foe, victim)):
            move = tactics.next_move(delve, misser, foe, chosen.get(misser.seat))
            if not moves.is_safe(delve, move):
                return worst_damage(delve, foe, victim)
        return 0

    seats = set()
    for hero in delve.party:
        victim = cover.struck_for(delve, hero)
        drawn = blow(hero, victim)
        # A coverer can be struck twice in a cycle, unless the first strike suspends the Cover.
        own = 0 if victim is hero else blow(victim, victim)
        acts_first = delve.order.index(victim.seat) < delve.order.index(hero.seat)
        suspended = acts_first and victim.hp - own == 1
        if drawn + own * (not suspended) >= victim.hp:
            seats.add(victim.seat)
        if own and suspended and blow(hero, hero) >= hero.hp:
            seats.add(hero.seat)
    return sorted(seats)


def in_harms_way(delve: Delve) -> list[int]:
    """For the warning: the imperilled, their wards, and any whom no miss of their own need kill."""
    seats = set(imperilled(delve))
    for coverer, ward in cover.planned(delve).items():
        hero = delve.heroes[ward]
        if coverer in seats and any(worst_damage(delve, f, hero) >= hero.hp for f in delve.foes):
            seats.add(ward)
    abilities = {ability for foe in delve.foes for ability in foe.profile.abilities}
    if abilities & {Ability.SMASH, Ability.BEAM} or any(foe.bomber for foe in delve.foes):
        seats.update(hero.seat for hero in delve.party if hero.hp == 1)
    if delve.in_opening and Ability.CHARGE in abilities and delve.leader.hp == 1:
        seats.add(delve.leader.seat)
    return sorted(seats)


def by_fleeing(delve: Delve) -> list[int]:
    """Whom a parting strike could kill. Standing orders cover nobody in a flight."""
    return [
        hero.seat
        for hero, foe in zip(delve.party, itertools.cycle(delve.foes), strict=False)
        if worst_damage(delve, foe, hero) >= hero.hp
        and not moves.is_safe(delve, tactics.escape(delve, hero, foe))
    ]


def worst_damage(delve: Delve, foe: Foe, hero: Hero) -> int:
    """A strike's, and that of a poison which may take HP."""
    damage = strike_damage(delve, foe, hero)
    bites = damage > 0 and Ability.POISON in foe.profile.abilities
    poisons = bites or (foe.hex is Hex.POISON and not delve.visit.silenced)
    fresh = hero.seat not in foe.has_poisoned and foe.venom in (None, POISON_TAKES_HP)
    return damage + (poisons and fresh)
