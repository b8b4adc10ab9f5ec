"""Choosing the two sides before Begin. Anyone who has a seat may change either."""

from collections import Counter

from bot.kit.cards import Menu, Option, Press
from bot.kit.context import Enter, Lobby
from bot.kit.steps.codes import decoding
from bot.kit.text import plain
from cogs.ruinquest.skirmish.panels.lobby import describe
from cogs.ruinquest.table.situation import house_rules
from cogs.ruinquest.table.words import DOTS
from rules.core import Refusal
from rules.ruinquest.figures.peoples import WAYS
from rules.ruinquest.figures.warbands import READY_MADE, Warband, ready_made
from rules.ruinquest.skirmish.battle import SIDES
from rules.ruinquest.table.fight import COLOURS
from rules.ruinquest.table.options import Picks, TableOptions, warband_of

Gathering = Lobby[TableOptions, Picks]
_WARBANDS = [(people, fresh) for fresh in (False, True) for people in READY_MADE]


def warbands(lobby: Gathering) -> list[Warband]:
    return [warband_of(side, lobby.options, lobby.entries) for side in SIDES]


def notes(lobby: Gathering) -> list[str]:
    lines, options = [], lobby.options
    for dot, warband in zip(DOTS, warbands(lobby), strict=True):
        twins = Counter(plain(member.figure.name) for member in warband.members)
        names = ", ".join(f"{n} × {name}" if n > 1 else name for name, n in twins.items())
        lines += [f"{dot} {describe(warband)}", f"-# {names}"]
    rules = [
        *house_rules(options),
        *["1 hits, 10 misses"] * (options.naturals == "swapped"),
        *["Lunars are chaos"] * options.lunars_are_chaos,
    ]
    return [
        *lines,
        " · ".join(rules),
        "",
        "One phone can run both sides: press **Begin**.",
        "-# /ruinquest enlist fields your own figures.",
    ]


def controls() -> list[Menu]:
    options = [
        Option(
            label=f"{people}, rolled" if fresh else people,
            value=str(place),
            description="Every trait is rolled anew at Begin" if fresh else WAYS[people].special,
        )
        for place, (people, fresh) in enumerate(_WARBANDS)
    ]
    return [
        Menu(
            verb="warband",
            args=[side],
            placeholder=f"{DOTS[side]} Change the {COLOURS[side].lower()} side",
            options=options,
        )
        for side in SIDES
    ]


def press(lobby: Gathering, pressed: Press) -> Enter:
    with decoding():
        side, (people, fresh) = SIDES[pressed.number()], _WARBANDS[int(pressed.picked(1))]
    return pick(lobby, side, ready_made(people, fresh=fresh))


def pick(lobby: Gathering, side: int, warband: Warband) -> Enter:
    if not lobby.seats:
        raise Refusal("Press Join first, and then choose the sides.")
    seat = lobby.seats[0]
    return Enter(lobby.entries[seat].also(side, warband, lobby.entries), seat)
