"""Agreeing the scenario and the forces. Any change has to be accepted afresh by both players."""

from rules.core import Dice, Refusal
from rules.free_form.battle import SEATS, Battle, Options, muster_figures
from rules.free_form.events import Did, Happening, ObjectivesDropped, RolledOff
from rules.free_form.forces.ready_made import READY_MADE, ready_made
from rules.free_form.forces.roster import Force, check_force
from rules.free_form.scenarios.ready_made import retold
from rules.free_form.scenarios.scenario import (
    Custom,
    HoldSquare,
    Objective,
    Scenario,
    check_scenario,
)


def open_muster(options: Options, forces: tuple[Force, Force]) -> Battle:
    scenario = Scenario(limit=options.limit, board=options.board, rounds=options.rounds)
    check_scenario(scenario, {})
    for force in forces:
        check_force(force, scenario.limit)
    battle = Battle(scenario=scenario, forces=forces, figures=muster_figures(forces))
    battle.scenario = retold(scenario, options.story, battle.leaders)
    return battle


def accept(battle: Battle, seat: int, dice: Dice) -> list[Happening]:
    if seat not in battle.owing:
        raise Refusal("You have accepted already. Your opponent has yet to.")
    battle.owing = tuple(other for other in battle.owing if other != seat)
    if battle.owing:
        return [Did(kind="ready", seat=seat)]
    ranking, throws = dice.roll_off(SEATS)
    battle.phase, battle.owing, battle.north = "deploy", tuple(ranking), ranking[0]
    faces = tuple((roller, face) for roller, (face,) in throws)
    return [Did(kind="ready", seat=seat), RolledOff(throws=faces, north=battle.north)]


def set_force(battle: Battle, seat: int, force: Force) -> list[Happening]:
    check_force(force, battle.scenario.limit)
    if force == battle.forces[seat]:
        raise Refusal("That is the force you have already.")
    forces = (battle.forces[0], force) if seat else (force, battle.forces[1])
    return [Did(kind="force", seat=seat), *_field(battle, forces)]


def set_scenario(battle: Battle, seat: int, scenario: Scenario) -> list[Happening]:
    check_scenario(scenario, {figure.number: figure.side for figure in battle.figures})
    if scenario == battle.scenario:
        raise Refusal("That is the scenario as it stands.")
    host, guest = (_refit(force, battle.scenario.limit, scenario.limit) for force in battle.forces)
    battle.scenario = scenario
    return [Did(kind="scenario", seat=seat), *_field(battle, (host, guest))]


def ready_made_name(force: Force, limit: int) -> str | None:
    return next((name for name in READY_MADE if ready_made(name, limit) == force), None)


def _refit(force: Force, old_limit: int, limit: int) -> Force:
    if name := ready_made_name(force, old_limit):
        return ready_made(name, limit)
    if force.points > limit:
        raise Refusal(
            f"One force costs {force.points} points. Its player must trim it before the limit "
            f"can drop to {limit}."
        )
    return force


def _field(battle: Battle, forces: tuple[Force, Force]) -> list[Happening]:
    """Numbers the models again. An objective keeps to the same place in the same force."""
    before = battle.model_copy()
    battle.forces, battle.figures, battle.owing = forces, muster_figures(forces), SEATS

    def renumbered(objective: Objective) -> Objective | None:
        if isinstance(objective, HoldSquare | Custom):
            return objective
        side = before[objective.model].side
        place = objective.model - before.leaders[side]
        if place >= forces[side].models:
            return None
        return objective.model_copy(update={"model": battle.leaders[side] + place})

    dropped = 0
    for seat, objectives in enumerate(before.scenario.objectives):
        kept = tuple(filter(None, map(renumbered, objectives)))
        battle.scenario = battle.scenario.with_objectives(seat, kept)
        dropped += len(objectives) - len(kept)
    return [ObjectivesDropped(count=dropped)] if dropped else []
