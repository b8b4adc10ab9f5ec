"""The field, for the shared board picture."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from cogs.board import BoardPicture, Patch, Token, Trail, middle
from cogs.ruinquest.skirmish.situation import ailments, squares_of
from cogs.ruinquest.skirmish.words import side_name
from rules.board import INCH, Square
from rules.ruinquest.skirmish import events
from rules.ruinquest.skirmish.battle import SIDES, Battle, Deploying, Fighter

_RADIUS = 420


def draw(
    battle: Battle,
    story: Sequence[events.Happening] = (),
    *,
    trails: Sequence[Trail] = (),
    shifted: Mapping[int, Square] | None = None,
    within_reach: Iterable[Square] = (),
) -> BoardPicture:
    """`shifted` shows figures where an order would take them, and picks them out."""
    shifted = shifted or {}
    harmed = [event for event in story if isinstance(event, events.Harm)]
    actors = {event.figure for event in harmed} | {*shifted}
    actors |= {battle.active.figure} if battle.active else set()
    slain = {event.target for event in harmed}
    shown = [f for f in battle.fighters if not f.fate or (f.fate == "slain" and f.number in slain)]
    places = {fighter.number: shifted.get(fighter.number, fighter.at) for fighter in shown}
    return BoardPicture(
        alt=_alt(battle, places),
        columns=battle.field.columns,
        rows=battle.field.rows,
        square=INCH,
        ground="night" if battle.light == "darkness" else "grass",
        sides=[side_name(battle, side) for side in SIDES],
        patches=[patch for patch in _patches(battle, sorted(within_reach)) if patch.squares],
        tokens=[_token(battle, f, places[f.number], f.number in actors) for f in shown],
        trails=[*filter(None, map(_trail, story)), *trails],
    )


def trail(way: Literal["move", "charge", "shot", "miss"], squares: Iterable[Square]) -> Trail:
    return Trail(way=way, points=[middle(square) for square in squares])


def _trail(event: events.Happening) -> Trail | None:
    match event:
        case events.Moved():
            return trail("charge" if event.engaged else "move", event.path)
        case events.Struck() if event.mode != "melee":
            return trail("shot" if event.blow.landing else "miss", event.line)
        case events.Blasted():
            return trail("shot", event.line)
    return None


def _patches(battle: Battle, within_reach: list[Square]) -> list[Patch]:
    patches = [
        Patch(terrain="rough", squares=squares_of(battle, "rough")),
        Patch(terrain="water", squares=squares_of(battle, "water")),
        Patch(terrain="rock", squares=squares_of(battle, "rock")),
        Patch(terrain="zone", squares=within_reach, name="within reach"),
    ]
    if isinstance(battle.asked, Deploying):
        side = battle.asked.side
        home = [at for at in battle.field.terrain if at.row in battle.home_rows(side)]
        patches.append(Patch(terrain="zone", squares=home, side=side, name="deploying"))
    return patches


def _token(battle: Battle, fighter: Fighter, at: Square, active: bool) -> Token:
    done = fighter.acted and fighter.side == battle.turn
    return Token(
        number=fighter.number,
        at=middle(at),
        radius=_RADIUS,
        side=fighter.side,
        marks=[] if fighter.fate else ["leader"] * fighter.leader + ailments(fighter),
        health=fighter.wounds,
        wounds=fighter.figure.wounds - fighter.wounds,
        state="fallen" if fighter.fate else "active" if active else "spent" if done else "ready",
    )


def _alt(battle: Battle, places: Mapping[int, Square]) -> str:
    sides = (
        f"{side_name(battle, side)}: "
        + (", ".join(f"{f.number} on {places[f.number]}" for f in battle.standing(side)) or "none")
        for side in SIDES
    )
    return f"The field, {battle.field.columns} by {battle.field.rows} squares. {'. '.join(sides)}."
