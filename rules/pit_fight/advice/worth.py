"""What the computer thinks each model is worth, with an ordinary grot at about 1."""

from functools import cache

from rules.pit_fight.equipment import Item, Items
from rules.pit_fight.state import Floor

_WORTH = {
    Item.BOMB_SQUIG: 1.4,
    Item.PRODDA: 1.25,
    Item.SQUIG: 1.2,
    Item.NET: 1.15,
    Item.CANNON_SHELL: 1.15,
    Item.SIX_SHOOTA: 1.1,
    Item.BLASTA: 1.05,
    Item.CHOPPA: 1.05,
    Item.BASHA: 1.0,
    Item.SPYGLASS: 1.0,
    Item.ROCK: 1.0,
    Item.STICK_BOMB: 0.95,
    Item.BALL_N_CHAIN: 0.95,
    Item.SHOOTA: 0.9,
    Item.SLUGGA: 0.9,
    Item.PSYCHIC: 0.9,
    Item.SHOUTING: 0.85,
}
_ANY_GROT = 0.85


@cache
def worth(items: Items) -> float:
    return _ANY_GROT + sum(_WORTH[item] - _ANY_GROT for item in items)


def best_first(floor: Floor) -> list[int]:
    """The undrafted models."""
    return sorted(floor.undrafted, key=lambda number: -worth(floor.pool[number - 1]))
