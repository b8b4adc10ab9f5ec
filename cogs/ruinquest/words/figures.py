"""A figure's sheet, and the rolls that made it."""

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


def table_roll(roll: TableRoll) -> str:
    thrown = faces(roll.face) + (signed(roll.plus) if roll.plus else "") if roll.face else ""
    match roll.of:
        case "courage":
            return f"Courage {thrown} ({DUCK_COURAGE}+): {roll.gave or 'not fearless'}"
        case "free rune":
            return f"As a priest: {roll.gave}"
        case "geas":
            return f"Geas {thrown}: no armour on the {roll.gave}"
    gave = f"{roll.gave}, no change, so again" if roll.again else roll.gave
    return f"{'As a hero ' * (roll.of == 'hero')}{thrown}: {gave}"
