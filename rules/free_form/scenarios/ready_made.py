"""Scenarios that fit any board and any two forces. A force's first model is its leader."""

from typing import Literal, get_args

from rules.board import Square
from rules.core import Refusal
from rules.free_form.scenarios.scenario import (
    BoardSize,
    Capture,
    HoldSquare,
    Objectives,
    Scenario,
    Slay,
)

Story = Literal["skirmish", "ruins", "assassins", "kidnap"]

STORIES: dict[Story, str] = {
    "skirmish": "Open ground; most points Down wins",
    "ruins": "Hold the ruin in the middle at the end",
    "assassins": "Slay the enemy leader",
    "kidnap": "Net the enemy leader and drag it off any edge",
}


def retold(scenario: Scenario, story: Story, leaders: tuple[int, int]) -> Scenario:
    """The same limit, board and rounds, with that story's ruins and objectives."""
    host, guest = leaders
    middle = scenario.columns // 2
    # Squares have no middle one, so the pair on either side of the centre keeps it fair.
    keep = (Square(middle - 1, middle - 1), Square(middle, middle))
    flanks = (Square(middle // 2 - 1, middle), Square(scenario.columns - middle // 2, middle - 1))
    holds = tuple(HoldSquare(square=square) for square in keep)
    objectives: dict[Story, Objectives] = {
        "skirmish": ((), ()),
        "ruins": (holds, holds),
        "assassins": ((Slay(model=guest),), (Slay(model=host),)),
        "kidnap": ((Capture(model=guest),), (Capture(model=host),)),
    }
    ruins = () if story == "skirmish" else tuple(sorted(keep + flanks))
    return scenario.model_copy(update={"ruins": ruins, "objectives": objectives[story]})


def story_of(scenario: Scenario, leaders: tuple[int, int]) -> Story | None:
    """None once the players have made it their own."""
    stories: tuple[Story, ...] = get_args(Story)
    return next((story for story in stories if retold(scenario, story, leaders) == scenario), None)


def on_board(scenario: Scenario, board: BoardSize, leaders: tuple[int, int]) -> Scenario:
    """A ready-made scenario is laid out again; the players' own squares stay where they are."""
    story, moved = story_of(scenario, leaders), scenario.model_copy(update={"board": board})
    if story:
        return retold(moved, story, leaders)
    held = (o.square for side in scenario.objectives for o in side if isinstance(o, HoldSquare))
    for square in (*scenario.ruins, *held):
        if max(square) >= moved.columns:
            raise Refusal(
                f'The ruin or objective in {square} would be off a {board}" board. '
                "Remove it first, or choose a ready-made scenario."
            )
    return moved
