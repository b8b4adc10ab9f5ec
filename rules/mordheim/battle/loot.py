"""What the chests hold."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.core import Dice, Value

GOLD = "gc"


class LootLine(NamedTuple):
    item: str
    need: int | None = None
    """On a D6 of its own, or None if it is always there."""
    dice: int = 0
    sides: int = 6
    worth: int | None = None
    """In gold crowns, each."""


class Find(Value):
    item: str
    need: int | None
    face: int | None
    amount_faces: tuple[int, ...]
    amount: int
    """0 if it was not there."""
    worth: int | None


LOST_CHEST = (
    LootLine(GOLD, dice=4),
    LootLine("Gems", 4, dice=1, worth=5),
    LootLine("Brace of duelling pistols", 5),
    LootLine("Lucky Charm", 5),
    LootLine("Rabbit's Foot", 5),
)
SCUDGERS_CHEST = (
    LootLine(GOLD, dice=3),
    LootLine("Gold Medals", 5, dice=1, sides=3),
    LootLine("Light armour", 4),
    LootLine("Sword", 3),
    LootLine("Gems", 5, dice=1, sides=3, worth=10),
)
MULTIPLAYER_EXTRAS = (
    LootLine(GOLD, dice=1),
    LootLine("Heavy armour", 5),
    LootLine("Shield", 4),
    LootLine("Helmet", 4),
)


def open_chest(lines: Iterable[LootLine], dice: Dice) -> tuple[Find, ...]:
    return tuple(_roll(line, dice) for line in lines)


def _roll(line: LootLine, dice: Dice) -> Find:
    face = dice.d6() if line.need else None
    there = (face or 0) >= (line.need or 0)
    faces = dice.pool(line.dice, line.sides) if there else ()
    amount = sum(faces) or int(there)
    return Find(
        item=line.item,
        need=line.need,
        face=face,
        amount_faces=faces,
        amount=amount,
        worth=line.worth,
    )
