"""Work on the side, in Camp or in a fight's opening. It never uses up a player's answer."""

from rules.core import Refusal
from rules.treasure_hunt import spells
from rules.treasure_hunt.actions import Cast, Craft, Give, Handle, Work
from rules.treasure_hunt.camp import chores, handling
from rules.treasure_hunt.camp.room import NoRoom
from rules.treasure_hunt.fight import opening, tactics
from rules.treasure_hunt.gear import carrying, supplies
from rules.treasure_hunt.gear.item import Item
from rules.treasure_hunt.party import Hero
from rules.treasure_hunt.referee import Deed, Referee
from rules.treasure_hunt.state import Delve
from rules.treasure_hunt.tables.items import RECIPES, Kind, recipe_text
from rules.treasure_hunt.tables.terms import Spell


def plan(delve: Delve, hero: Hero, work: Work) -> Deed:
    if delve.in_opening and isinstance(work, Handle) and work.verb in ("use", "hold"):
        return _prepare(delve, hero, work)
    if delve.asking == "fight":
        raise Refusal("Not in the middle of a fight. The pack can wait until Camp.")
    if delve.asking == "aid":
        raise Refusal("The search is not over yet. The pack can wait until it is.")
    match work:
        case Handle():
            return handling.plan(delve, hero, work.verb, _item(delve, work.item))
        case Give():
            return _give(delve, hero, _item(delve, work.item), _living(delve, work.to))
        case Craft():
            return _craft(delve, hero, work.make)
        case Cast():
            ally = hero if work.ally is None else _living(delve, work.ally)
            return _cast(delve, hero, work.spell, ally)


def _item(delve: Delve, item_id: int) -> Item:
    item = delve.find(item_id)
    if item is None:
        raise Refusal("That item is no longer here. Open your pack again to see what is.")
    return item


def _living(delve: Delve, seat: int) -> Hero:
    if seat not in delve.order:
        raise Refusal("That hero is no longer with the party. Pick another.")
    return delve.heroes[seat]


def _prepare(delve: Delve, hero: Hero, work: Handle) -> Deed:
    item = _item(delve, work.item)
    if not hero.carries(item):
        raise Refusal(f"Before a fight there is time only for what {hero.name} carries.")
    if work.verb == "hold":
        if not tactics.may_swap(delve, hero):
            raise Refusal(f"{hero.name} has made the one swap of the opening. A Fend allows more.")
        swap = handling.swap_for(hero, item)
        return lambda referee: opening.swap(referee, hero, swap)
    if item.kind is Kind.HOLY_SYMBOL:
        if not hero.holds(item) or not opening.fearing_the_symbol(delve):
            whom = "a master's undead servants" if delve.here.lair else "the undead"
            raise Refusal(f"A Holy Symbol works only in the hand, and only on {whom}.")
        return lambda referee: opening.raise_symbol(referee, hero, item)
    if not item.dose:
        raise Refusal("Before a fight there is time only for potions and Antidotes.")
    return handling.plan_consuming(hero, item)


def _give(delve: Delve, hero: Hero, item: Item, taker: Hero) -> Deed:
    handling.require_reach(delve, hero, item)
    handling.require_loose(hero, item)
    if taker is hero:
        raise Refusal("Pick another hero to give it to.")
    spot = carrying.spot_for(taker, item)
    if item.lit and taker.free_hands:
        spot = "hands"
    if spot is None:
        raise NoRoom(delve, taker, item)

    def give(referee: Referee) -> None:
        delve.visit.claims.pop(item.id, None)
        carrying.put(referee, taker, item, spot)
        referee.handled(hero, "give", item, taker)

    return give


def _craft(delve: Delve, hero: Hero, kind: Kind) -> Deed:
    if kind not in RECIPES:
        raise Refusal(f"There is no recipe for a {kind.label}.")
    ingredients = supplies.ingredients_for(delve, hero, kind)
    for item in supplies.ingredients_among(supplies.to_hand(delve, hero), kind) or ():
        if (
            ingredients is None
            and item.wealth
            and (owner := delve.bearer(item))
            and owner is not hero
        ):
            raise Refusal(
                f"That would use up {owner.name}'s {item.name}, worth {item.wealth}. "
                "Ask them to give it to you, or to do the crafting."
            )
    if ingredients is None:
        raise Refusal(f"The {kind.label} takes {recipe_text(kind)}, and the party lacks some.")

    def craft(referee: Referee) -> None:
        made = supplies.craft(referee, hero, kind, ingredients)
        if spot := carrying.spot_for(hero, made):
            carrying.put(referee, hero, made, spot)

    return craft


def _cast(delve: Delve, hero: Hero, spell: Spell, ally: Hero) -> Deed:
    if spell not in spells.sources(delve, hero):
        raise spells.why_not(delve, hero, spell)
    if not spells.is_useful(delve, spell, ally):
        raise Refusal(f"{spell.label} would do nothing here and now. Keep it for later.")

    def cast(referee: Referee) -> None:
        if spells.try_in_camp(referee, hero, spell):
            if spell is Spell.TELEPORT:  # Camp closes, so the finds come along.
                chores.pack_up(referee)
            spells.take_effect(referee, spell, ally)

    return cast
