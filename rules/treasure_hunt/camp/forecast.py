"""What will become of the finds if nobody claims them, so that it can be said beforehand."""

from dataclasses import dataclass

from rules.core import ScriptedDice
from rules.treasure_hunt.camp import sharing
from rules.treasure_hunt.events import Handled
from rules.treasure_hunt.gear import carrying
from rules.treasure_hunt.gear.item import Item
from rules.treasure_hunt.referee import Referee
from rules.treasure_hunt.state import Delve, State
from rules.treasure_hunt.tables.items import Kind

_READ = {"options", "heroes", "order", "floor", "visit"}
"""All that sharing out looks at."""


@dataclass(frozen=True)
class Share:
    item: Item
    seat: int | None
    """None if it fits no pack, and will be left."""
    drops: tuple[Item, ...] = ()
    """What would make way for it."""


def forecast(delve: Delve) -> list[Share]:
    """For each thing on the floor that has Wealth, the richest first."""
    finds = sorted((item for item in delve.floor if item.wealth), key=lambda item: -item.wealth)
    if not finds:
        return []
    scratch = Referee(State.model_validate(delve.model_dump(include=_READ)), ScriptedDice())
    sharing.share_out(scratch)
    shares, drops = {}, []
    for event in scratch.events:
        if isinstance(event, Handled) and event.how == "drop":
            drops.append(event.item)
        elif isinstance(event, Handled) and event.how in ("take", "hold"):
            made_way = tuple(drops) if event.how == "take" else ()
            shares[event.item.id], drops = Share(event.item, event.seat, made_way), []
    return [shares.get(item.id, Share(item, None)) for item in finds]


def ways_to_carry(delve: Delve, item: Item) -> list[Share]:
    """For a find that fits no pack: the least that each hero could give up for it."""
    ways = []
    for hero in delve.party:
        spare = [own for own in hero.pack if not own.wealth]
        spare.sort(key=lambda own: (own.kind is not Kind.ROPE, own.type.magic, bool(own.potion)))
        ways += [
            Share(item, hero.seat, drops)
            for drops in carrying.ways_to_make_room(hero, item, spare)[:1]
        ]
    return sorted(ways, key=lambda way: len(way.drops))


def claimable(delve: Delve) -> list[Item]:
    """The finds worth a button, the richest first: on the floor, or open to a rival claim."""
    claimed = [item for item in map(delve.find, delve.visit.claims) if item and delve.bearer(item)]
    finds = [item for item in delve.floor + claimed if item.wealth or item.type.magic]
    return sorted((item for item in finds if not item.cursed), key=lambda item: -item.wealth)
