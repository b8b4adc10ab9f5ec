"""From two warbands to a field that is ready for deployment."""

from collections.abc import Sequence

from rules.board import Square
from rules.core import Dice, Refusal
from rules.ruinquest.combat.initiative import roll_initiative
from rules.ruinquest.figures.rolling import Making
from rules.ruinquest.figures.warbands import Member, Warband
from rules.ruinquest.skirmish import events
from rules.ruinquest.skirmish.battle import SIDES, Battle, Deploying, Fighter, Side
from rules.ruinquest.skirmish.options import Options, lay_out
from rules.ruinquest.skirmish.play import Play
from rules.ruinquest.skirmish.state import State


def muster(options: Options, warbands: Sequence[Warband], dice: Dice) -> Play:
    if len(warbands) != len(SIDES):
        raise Refusal("A skirmish takes two sides. Have someone join, or add the computer.")
    ground = lay_out(options)
    story: list[events.Happening] = []
    fighters: list[Fighter] = []
    for side, warband in enumerate(warbands):
        for place, member in enumerate(warband.members):
            leads = place == warband.leads
            fighter, rolled = take_the_field(member, len(fighters) + 1, side, dice, leads=leads)
            fighters.append(fighter)
            story += rolled
    roll = roll_initiative((False, False), dice)
    battle = Battle(
        options=options,
        ground=ground,
        fighters=fighters,
        sides=[Side() for _ in SIDES],
        north=1 - roll.first,
        light=options.light,
        asked=Deploying(side=1 - roll.first),
    )
    for side in SIDES:
        _form_line(battle, side)
    return Play(State(battle=battle), dice, [*story, events.Arrived(roll=roll)])


def take_the_field(
    member: Member, number: int, side: int, dice: Dice, *, leads: bool
) -> tuple[Fighter, list[events.Rolled]]:
    """The figure at full strength, and the rolls for its traits if they were still to be made."""
    figure, rolled = member.figure, []
    if member.fresh:
        making = Making(figure, dice, leader=leads)
        figure = making.finish()
        if making.rolls:
            rolled.append(events.Rolled(figure=number, rolls=tuple(making.rolls)))
    fighter = Fighter(
        number=number,
        side=side,
        figure=figure,
        leader=leads,
        at=Square(0, 0),
        wounds=figure.wounds,
        runes=figure.runes,
        jumps=int(figure.people == "Dragonewts"),
    )
    return fighter, rolled


def _form_line(battle: Battle, side: int) -> None:
    """The leader takes the middle of the front row, with the rest to either hand."""
    columns = battle.field.columns
    outwards = sorted(range(columns), key=lambda column: abs(2 * column - columns + 1))
    if side != battle.north:
        outwards = [columns - 1 - column for column in outwards]
    squares = [Square(column, row) for row in battle.home_rows(side) for column in outwards]
    leader_first = sorted(battle.band(side), key=lambda fighter: not fighter.leader)
    for fighter, square in zip(leader_first, squares, strict=False):
        fighter.at = square
