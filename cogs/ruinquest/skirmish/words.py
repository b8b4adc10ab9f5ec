"""What the story calls sides and figures."""

from collections.abc import Iterable

from bot.kit.text import plain
from rules.ruinquest.figures.figure import Figure
from rules.ruinquest.skirmish.battle import SIDES, Battle
from rules.ruinquest.terms import People

_BANDS: dict[People | None, str] = {
    "Humakt": "Humakti",
    "Orlanth": "Orlanthi",
    "Storm Bull": "Storm Bulls",
    "Kyger Litor": "Kyger Litor trolls",
    "Zorak Zoran": "Zorak Zorani",
    None: "Adventurers",
}


def band_name(figures: Iterable[Figure]) -> str:
    """Always a plural."""
    people, *others = dict.fromkeys(figure.people for figure in figures)
    return "Allies" if others else _BANDS.get(people, str(people))


def side_name(battle: Battle, side: int) -> str:
    names = [band_name(fighter.figure for fighter in battle.band(one)) for one in SIDES]
    if names[0] != names[1]:
        return names[side]
    return f"{battle.bearing(side)} {names[side]}"


def name(battle: Battle, number: int) -> str:
    return plain(battle.called(number))


def numbered(battle: Battle, number: int) -> str:
    return f"{battle.mark(number)}{name(battle, number)}"
