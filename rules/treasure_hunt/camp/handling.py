"""What a player may do with one item in Camp. Each verb checks, and then gives the deed."""

from collections.abc import Callable

from rules.core import Refusal
from rules.treasure_hunt.actions import Verb
from rules.treasure_hunt.camp import junk
from rules.treasure_hunt.camp.room import NoRoom
from rules.treasure_hunt.gear import carrying, identifying, light, supplies
from rules.treasure_hunt.gear.item import Item
from rules.treasure_hunt.harm import would_gain
from rules.treasure_hunt.party import HANDS, Hero
from rules.treasure_hunt.referee import Deed, Referee
from rules.treasure_hunt.state import Delve
from rules.treasure_hunt.tables.items import CONTAINERS, LIGHTS, Kind


def require_reach(delve: Delve, hero: Hero, item: Item) -> None:
    bearer = delve.bearer(item)
    if bearer and bearer is not hero:
        raise Refusal(f"{bearer.name} has the {item.name}. Ask them to give it to you.")


def require_loose(hero: Hero, item: Item) -> None:
    if hero.is_bound_to(item):
        raise Refusal(f"The {item.name} is bound to {hero.name}. Only rust or death will end it.")


def swap_for(hero: Hero, item: Item) -> carrying.Swap:
    if hero.holds(item):
        raise Refusal(f"{hero.name} is already holding the {item.name}.")
    if item.type.liquid:
        raise Refusal(f"The {item.name} is a liquid. Drink it, or take it in an empty container.")
    swap = carrying.plan_swap(hero, item)
    if swap is None:
        raise Refusal(f"A curse leaves {hero.name} no hand for the {item.name}.")
    return swap


def plan_consuming(hero: Hero, item: Item) -> Deed:
    need, boon = supplies.need_met_by(item), supplies.boon_of(item)
    if not need and not boon:
        raise Refusal(f"The {item.name} is nothing to eat, drink or kindle.")
    if (need and not hero.needs[need]) or (boon and not would_gain(hero, boon)):
        raise Refusal(f"The {item.name} would do nothing for {hero.name} now. Keep it for later.")
    return lambda referee: supplies.consume(referee, hero, item)


def _note_claim(referee: Referee, hero: Hero, item: Item) -> None:
    visit, lying = referee.state.visit, any(item is other for other in referee.state.floor)
    if lying and not item.type.liquid and visit.owners.get(item.id) != hero.seat:
        visit.claims[item.id] = [hero.seat]


def _take(delve: Delve, hero: Hero, item: Item) -> Deed:
    bearer, claimants = delve.bearer(item), delve.visit.claims.get(item.id, [])
    if bearer is hero or (bearer and hero.seat in claimants):
        raise Refusal(f"{hero.name} has already claimed the {item.name}.")
    if not claimants or (bearer and bearer.is_bound_to(item)):
        require_reach(delve, hero, item)
    drops = junk.to_make_room(delve, hero, item) if delve.options.revised and item.wealth else ()
    spot = carrying.spot_for(hero, item, drops or ())
    if spot is None:
        raise NoRoom(delve, hero, item)

    def take(referee: Referee) -> None:
        if bearer:
            claimants.append(hero.seat)
            referee.handled(hero, "claim", item, bearer)
            return
        _note_claim(referee, hero, item)
        for thing in drops or ():
            carrying.put_down(referee, hero, thing)
        carrying.put(referee, hero, item, spot)
        referee.handled(hero, "pour" if spot == "container" else "take", item)

    return take


def _drop(delve: Delve, hero: Hero, item: Item) -> Deed:
    if not hero.carries(item):
        raise Refusal(f"{hero.name} is not carrying the {item.name}.")
    require_loose(hero, item)

    def drop(referee: Referee) -> None:
        delve.visit.dropped[item.id] = hero.seat
        carrying.put_down(referee, hero, item)
        delve.visit.claims.pop(item.id, None)

    return drop


def _hold(delve: Delve, hero: Hero, item: Item) -> Deed:
    swap = swap_for(hero, item)

    def hold(referee: Referee) -> None:
        _note_claim(referee, hero, item)
        _note_arranged(delve, hero)
        carrying.make_swap(referee, hero, swap)

    return hold


def _stow(delve: Delve, hero: Hero, item: Item) -> Deed:
    if not hero.holds(item):
        raise Refusal(f"{hero.name} is not holding the {item.name}.")
    require_loose(hero, item)
    if not carrying.packs([*hero.pack, item]):
        raise NoRoom(delve, hero, item, pack_only=True)

    def stow(referee: Referee) -> None:
        _note_arranged(delve, hero)
        carrying.put(referee, hero, item, "pack")
        referee.handled(hero, "stow", item)

    return stow


def _note_arranged(delve: Delve, hero: Hero) -> None:
    if hero.seat not in delve.visit.arranged:
        delve.visit.arranged.append(hero.seat)


def _use(delve: Delve, hero: Hero, item: Item) -> Deed:
    if item.kind not in LIGHTS:
        return plan_consuming(hero, item)
    if not hero.holds(item):
        raise Refusal(f"A light must be in the hand. Hold the {item.name} first.")
    if item.lit:
        raise Refusal(f"The {item.name} is already burning.")
    if not light.has_flint(delve):
        raise Refusal("Nobody has a Flint. One can be crafted from Scrap Metal.")
    if item.id not in delve.visit.paid and not light.can_burn(delve, hero, item):
        raise Refusal(f"The {item.name} has nothing left to burn.")
    return lambda referee: light.kindle(referee, hero, item)


def _refill(delve: Delve, hero: Hero, item: Item) -> Deed:
    stock = supplies.to_hand(delve, hero)
    oil = [can for can in stock if can.kind is Kind.OIL_CONTAINER and can.uses]
    bolts = [bolt for bolt in stock if bolt.kind is Kind.BOLT]
    possible = {
        Kind.LANTERN: bool(oil),
        Kind.BOLT_CLIP: bool(bolts),
        Kind.CANTEEN: delve.here.type.water and not item.potion,
    }
    if not possible.get(item.kind) or item.uses == item.type.holds:
        raise Refusal(f"The {item.name} is full, or there is nothing here to fill it with.")

    def refill(referee: Referee) -> None:
        if item.kind is Kind.LANTERN:
            light.refill(item, oil)
        elif item.kind is Kind.CANTEEN:
            item.uses = item.type.holds
        else:
            for bolt in bolts[: item.type.holds - item.uses]:
                referee.remove(bolt)
                item.uses += 1
        referee.handled(hero, "refill", item)

    return refill


def _tip_out(delve: Delve, hero: Hero, item: Item) -> Deed:
    if item.kind not in CONTAINERS or item.is_empty:
        raise Refusal(f"There is nothing in the {item.name} to tip out.")

    def tip_out(referee: Referee) -> None:
        referee.handled(hero, "tip_out", item)
        item.uses, item.potion = 0, None

    return tip_out


def _require_hidden(item: Item) -> None:
    if not item.hidden:
        raise Refusal(f"The {item.name} hides nothing.")


def _identify(delve: Delve, hero: Hero, item: Item) -> Deed:
    _require_hidden(item)
    if item.studied:
        raise Refusal(f"The {item.name} has had its one test. Force it, or carry it out.")
    return lambda referee: identifying.identify(referee, hero, item)


def _force(delve: Delve, hero: Hero, item: Item) -> Deed:
    _require_hidden(item)
    if HANDS - sum(held.type.hands for held in hero.hands if held.cursed) < item.type.hands:
        raise Refusal(f"A curse leaves {hero.name} no hand for the {item.name}.")
    return lambda referee: identifying.force(referee, hero, item)


_VERBS: dict[Verb, Callable[[Delve, Hero, Item], Deed]] = {
    "take": _take,
    "drop": _drop,
    "hold": _hold,
    "stow": _stow,
    "use": _use,
    "refill": _refill,
    "tip_out": _tip_out,
    "identify": _identify,
    "force": _force,
}


def plan(delve: Delve, hero: Hero, verb: Verb, item: Item) -> Deed:
    bearer = delve.bearer(item)
    on_show = verb == "identify" and bearer is not None and bearer.orders.shares
    if verb != "take" and not on_show:
        require_reach(delve, hero, item)
    return _VERBS[verb](delve, hero, item)
