"""A figure's sheet, and the rolls that made it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.kit.text import capital, faces, signed
from rules.ruinquest.figures.figure import Figure
from rules.ruinquest.figures.rolling import DUCK_COURAGE, TableRoll
from rules.ruinquest.notation.figures import write_figure


def summary(figure: Figure) -> str:
    """Such as `Humakti runelord, RF 10, 5 wounds`."""
    words = write_figure(figure)
    return capital(f"{words.calling}, {words.profile}")


def equipment(figure: Figure) -> str:
    words = write_figure(figure)
    return " · ".join(filter(None, (words.arms, words.armour, words.traits)))


def sheet(figure: Figure) -> list[str]:
    words = write_figure(figure)
    lines = [f"{summary(figure)}, Move {figure.move}", words.arms, words.armour, words.traits]
    special = [f"-# {figure.ways.special}"] if figure.people else []
    if figure.people == "Trollkin" and not figure.dreads_sunlight:
        special = ["-# Unhindered by darkness, and at ease in daylight."]
    return [*(capital(line) for line in lines if line), *special]


def table_rolls(rolls: Iterable[TableRoll]) -> Iterator[str]:
    """Those in a row that changed nothing are told as one."""
    for again, run in groupby(rolls, lambda roll: roll.again):
        if again:
            yield f"{' '.join(map(_thrown, run))}: no change, so again"
        else:
            yield from map(_table_roll, run)


def _thrown(roll: TableRoll) -> str:
    return faces(roll.face) + (signed(roll.plus) if roll.plus else "") if roll.face else ""


def _table_roll(roll: TableRoll) -> str:
    thrown = _thrown(roll)
    match roll.of:
        case "courage":
            return f"Courage {thrown} ({DUCK_COURAGE}+): {roll.gave or 'not fearless'}"
        case "free rune":
            return f"As a priest: {roll.gave}"
        case "geas":
            return f"Geas {thrown}: no armour on the {roll.gave}"
    return f"{'As a hero ' * (roll.of == 'hero')}{thrown}: {roll.gave}"
