"""The board's edges are walls, except to a model that an objective lets off."""

from rules.board import Base, Point
from rules.free_form.battle import Battle
from rules.free_form.scenarios.scenario import Capture, Edge, Escape, Wall

WALLS: tuple[Wall, ...] = ("north", "east", "south", "west")


def exits(battle: Battle, side: int, number: int) -> list[Wall]:
    """The edges off which that side may take that model, by escape or by dragging."""
    return [
        wall
        for objective in battle.scenario.objectives[side]
        if isinstance(objective, Capture | Escape) and objective.model == number
        for wall in walls(battle, side, objective.edge)
    ]


def walls(battle: Battle, side: int, edge: Edge) -> tuple[Wall, ...]:
    if edge == "any":
        return WALLS
    if edge in ("home", "far"):
        return ("north",) if (side == battle.north) == (edge == "home") else ("south",)
    return (edge,)


def distance_to(battle: Battle, model: Base, wall: Wall) -> int:
    x, y = model.at
    centre = {"north": y, "east": battle.size - x, "south": battle.size - y, "west": x}[wall]
    return centre - model.radius


def leaves(battle: Battle, side: int, model: Base, direction: Point) -> bool:
    """Whether a model, come this far in that direction, is going out by one of its exits."""
    dx, dy = direction
    outward = {"north": dy < 0, "east": dx > 0, "south": dy > 0, "west": dx < 0}
    ways_out = exits(battle, side, model.number)
    return any(outward[wall] and distance_to(battle, model, wall) == 0 for wall in ways_out)
