"""Revealing what a magic item hides (TH-59, TH-60)."""

from rules.treasure_hunt.events import Revealed, Studied
from rules.treasure_hunt.gear import carrying
from rules.treasure_hunt.gear.item import Item
from rules.treasure_hunt.harm import hurt
from rules.treasure_hunt.party import Hero
from rules.treasure_hunt.referee import Referee
from rules.treasure_hunt.skills import take_test
from rules.treasure_hunt.tables.terms import SHIELD_POWERS, WEAPON_POWERS, Power, Skill, Spell


def reveal(referee: Referee, item: Item, bearer: Hero | None = None) -> None:
    faces = referee.dice.pool(2 if item.type.has_spell else 1)
    if item.type.has_spell:
        item.spell = list(Spell)[sum(faces) - 2]
    else:
        item.power = (SHIELD_POWERS if item.type.shield else WEAPON_POWERS)[faces[0] - 1]
    seat = bearer.seat if bearer else None
    referee.tell(Revealed(item=item.model_copy(), faces=faces, seat=seat))


def reveal_all_carried(referee: Referee) -> None:
    for hero in referee.state.party:
        reveal_all_carried_by(referee, hero)


def reveal_all_carried_by(referee: Referee, hero: Hero) -> None:
    for item in hero.gear:
        if item.hidden:
            reveal(referee, item, hero)


def identify(referee: Referee, hero: Hero, item: Item) -> None:
    test = take_test(referee, hero, Skill.MAGIC)
    item.studied = bool(test.faces)  # A Frozen hero spends nothing (TH-9).
    referee.tell(Studied(seat=hero.seat, item=item.model_copy(), test=test))
    if not test.passed:
        return
    reveal(referee, item)
    bearer = referee.state.bearer(item)
    if bearer and bearer.is_bound_to(item):  # Revealed safely, so it is let go before it binds.
        carrying.put_down(referee, bearer, item)
    _let_float(referee, item)


def force(referee: Referee, hero: Hero, item: Item) -> None:
    """The item is in hand only for a moment, unless it turns out to be cursed."""
    referee.tell(Studied(seat=hero.seat, item=item.model_copy(), test=None))
    hurt(referee, [hero], 1, "forcing")
    reveal(referee, item)
    if not item.cursed:
        _let_float(referee, item)
    elif not hero.hp:
        referee.destroy(hero, [item], "broke")
    elif hero.holds(item):
        referee.handled(hero, "bind", item)
    elif swap := carrying.plan_swap(hero, item):
        carrying.make_swap(referee, hero, swap)


def _let_float(referee: Referee, item: Item) -> None:
    bearer = referee.state.bearer(item)
    if item.power is Power.FLOATING and bearer and not bearer.floating:
        carrying.put(referee, bearer, item, "floating")
