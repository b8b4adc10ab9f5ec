"""The scenario's own prompt and buttons."""

from bot.kit.presenter import Question
from cogs.mordheim.battle.panels import chest
from cogs.mordheim.battle.panels.slip import opener
from cogs.mordheim.battle.questions import opening_rolls
from cogs.mordheim.battle.words import Names
from cogs.mordheim.house.words import peril_button, peril_line
from rules.mordheim.house.state import House

PERILS_SHOWN = 5
COUNTERS = opener("counters", "Counters' floors…")


def ask(names: Names[House]) -> Question:
    house = names.battle
    perils = house.perils[:PERILS_SHOWN]
    lines = [f"⚠️ {peril_line(names, peril)}" for peril in perils]
    buttons = [opener("peril", peril_button(p), "danger", f"p{p.id}") for p in perils]
    buttons += [opener("move", "Moved…", "primary"), opener("melee", "Combat…")]
    if house.basement:
        buttons.append(opener("climb", "Climb out…"))
    if house.chest:
        lines.append("Carry it off your own table edge to win.")
        buttons += chest.chest_buttons(house)
    else:
        buttons.append(opener("search", "Search…"))
    if not (house.checks or house.turn or house.chest):
        lines.append("Report each move and each combat inside the house.")
        buttons += [COUNTERS] * (None in house.counters.values()) + opening_rolls(house)
    return Question(lines, buttons)
