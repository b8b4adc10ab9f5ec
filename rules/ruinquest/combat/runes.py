"""What each rune can do."""

from typing import Literal, NamedTuple

from rules.core import Dice, Value
from rules.ruinquest.terms import Rune, Tag

Effect = Literal["damage", "banish", "scare", "darkness", "sunlight"]

MYSTIC_MOVE = 6


class Power(NamedTuple):
    reach: int | None = None
    """In squares, or None for the whole field."""
    against: Tag | None = None


_STORM: dict[Effect, Power] = {"damage": Power(6), "scare": Power(6, "chaos")}
POWERS: dict[Rune, dict[Effect, Power]] = {
    "Death": {"banish": Power(1, "undead"), "damage": Power(1)},
    "Thunder": {"damage": Power(12)},
    "Storm": _STORM,
    "Wind": _STORM,
    "Darkness": {"darkness": Power()},
    "Light": {"sunlight": Power(), "damage": Power(12, "darkness creature")},
    "Chaos": {},
    "Moon": {},
    "Draconic": {},
}
AIMED: tuple[Effect, ...] = ("damage", "banish")
WILD: tuple[Rune, ...] = ("Chaos", "Moon")
WILD_TABLE: tuple[Rune, ...] = ("Death", "Thunder", "Storm", "Darkness", "Light")


class WildRoll(Value):
    faces: tuple[int, ...]
    """All but the last were sixes."""
    became: Rune


def roll_wild(dice: Dice) -> WildRoll:
    faces = [dice.d6()]
    while faces[-1] > len(WILD_TABLE):
        faces.append(dice.d6())
    return WildRoll(faces=tuple(faces), became=WILD_TABLE[faces[-1] - 1])


_FRIGHT = (
    "Rune damage within 6; or every chaos enemy within 6 takes a nerve test (being fearsome is no "
    "protection) and on failure is afraid until its next activation ends."
)
_CHANCE = (
    f"D6: {', '.join(f'{face} {rune}' for face, rune in enumerate(WILD_TABLE, 1))}, 6 roll again. "
    "Use that effect at once or lose it."
)
LORE: dict[Rune, str] = {
    "Death": "Remove an adjacent undead figure of strictly lower RF; "
    "or rune damage to any adjacent enemy.",
    "Thunder": "Rune damage within 12.",
    "Storm": _FRIGHT,
    "Wind": _FRIGHT,
    "Darkness": "The whole field is dark until the end of the next round.",
    "Light": "The whole field is sunlit until the end of the next round; "
    "or rune damage to a darkness creature within 12.",
    "Chaos": _CHANCE,
    "Moon": _CHANCE,
    "Draconic": "One more mystic move: a jump of up to 6 squares.",
}
