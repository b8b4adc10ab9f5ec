"""How the crowd's favour stands, and how it ended."""

from collections.abc import Sequence

from bot.kit.text import counted, listed, plain
from cogs.arena.words import ArenaScene, billing, conditions, name, points, square, statline
from rules.arena.events import ArenaEvent, Attacked, Conceded, Pulled, Survived, TurnBegan
from rules.arena.match import standing
from rules.arena.state import ROUNDS, Gladiator
from rules.board import gap, inches
from rules.core import Outcome

_CHRONICLE = 8


def scoreboard(scene: ArenaScene, *, full: bool = False) -> list[str]:
    arena = scene.view.arena
    if not arena.gladiators:
        return []
    lines = [f"**Favour · round {arena.round} of {ROUNDS}**"]
    for gladiator in _ranked(scene):
        lines.append(f"{_score(scene, gladiator)} · {_whereabouts(scene, gladiator)}")
        if gladiator.alive:
            lines.append(f"-# {billing(gladiator.build)}")
        if gladiator.alive and full:
            lines.append(f"-# {statline(gladiator.build)}")
    return lines


def result(scene: ArenaScene, outcome: Outcome) -> list[str]:
    winners = listed(plain(scene.players[seat].name) for seat in outcome.winners)
    lines = [f"🏆 **{winners}** {_manner(scene, outcome)}"]
    for gladiator in _ranked(scene):
        fate = "standing" if gladiator.alive else _fate(scene, gladiator)
        dealt = counted(gladiator.inflicted, "Wound")
        lines.append(f"{_score(scene, gladiator)} · {fate}, {dealt} dealt")
        lines.append(f"-# {billing(gladiator.build)}")
    return lines


def turning_points(scene: ArenaScene, events: Sequence[ArenaEvent]) -> list[str]:
    """Every death, and the lesser moments as far as there is room."""
    moments: list[tuple[bool, str]] = []
    when, bloodied = "Before the gates opened", False
    for event in events:
        match event:
            case TurnBegan():
                when = f"Round {event.round}"
            case Attacked() if event.finish or (event.lost and not bloodied):
                who, whom = name(scene, event.number), name(scene, event.target)
                deed = f"slew {whom}" if event.finish else f"drew first blood from {whom}"
                moments.append((bool(event.finish), f"{when}: {who} {deed} (⭐+{event.favour})."))
                bloodied = True
            case Pulled(arrived=True):
                who, whom = name(scene, event.by), name(scene, event.number)
                moments.append((False, f"{when}: {who} hooked {whom} and hauled them in."))
            case Conceded():
                moments.append((True, f"{when}: {plain(scene.players[event.seat].name)} conceded."))
            case Survived():
                moments.append((False, f"{when}: {name(scene, event.number)} stood alone."))
    kept = sorted(range(len(moments)), key=lambda index: not moments[index][0])[:_CHRONICLE]
    return [moments[index][1] for index in sorted(kept)] or ["Not a drop of blood was spilt."]


def _ranked(scene: ArenaScene) -> list[Gladiator]:
    view = scene.view
    return sorted(
        view.arena.gladiators,
        key=lambda each: (each.seat not in view.conceded, standing(each)),
        reverse=True,
    )


def _score(scene: ArenaScene, gladiator: Gladiator) -> str:
    return f"⭐**{points(gladiator.favour)}** {name(scene, gladiator.number)} ({gladiator.number})"


def _fate(scene: ArenaScene, gladiator: Gladiator) -> str:
    return "conceded" if gladiator.seat in scene.view.conceded else "slain"


def _whereabouts(scene: ArenaScene, gladiator: Gladiator) -> str:
    arena = scene.view.arena
    if not gladiator.alive:
        return _fate(scene, gladiator)
    notes = [f"{'❤️' * gladiator.wounds} {square(gladiator.at)}", *conditions(gladiator)]
    if opponents := arena.opponents(gladiator):
        notes.append(f"fighting {listed(str(each.number) for each in opponents)}")
    active = arena[arena.active]
    if not arena.over and gladiator is not active and active not in opponents:
        notes.append(f"{inches(gap(active.base, gladiator.base))} from {active.number}")
    return ", ".join(notes)


def _manner(scene: ArenaScene, outcome: Outcome) -> str:
    if len(outcome.winners) > 1:
        return "share the laurels."
    rivals = [each for each in _ranked(scene) if each.seat not in scene.view.conceded]
    if len(rivals) < 2:
        return "wins: everyone else has conceded."
    winner, second = rivals[:2]
    if winner.favour == second.favour:
        edge = "drawing more blood" if winner.fell == second.fell else "lasting longer"
        return f"wins the tie by {edge}."
    return "wins the crowd!" if winner.alive else "is dead, and the crowd's darling!"
