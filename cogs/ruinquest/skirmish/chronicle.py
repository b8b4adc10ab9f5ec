"""How a battle is remembered."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from bot.kit.context import Scene
from bot.kit.text import counted, listed, plain
from cogs.ruinquest.skirmish.words import name, side_name
from rules.ruinquest.skirmish import events
from rules.ruinquest.skirmish.battle import SIDES, Battle, View

_MOST_MOMENTS = 7
_VICTORIES = {
    "rout": "hold the field",
    "concession": "win by surrender",
    "round limit": "are the less bloodied when time runs out",
}


def result(scene: Scene[View]) -> list[str]:
    battle = scene.view.battle
    if battle.ending and battle.ending.winners:
        (winner,) = battle.ending.winners
        player, band = plain(scene.players[winner].name), side_name(battle, winner)
        lines = [f"**{player} wins.** The {band} {_VICTORIES[battle.ending.by]}."]
    elif battle.ending and battle.ending.by == "rout":
        lines = ["**A draw.** Both sides flee, and the crows hold the field."]
    else:
        lines = ["**A draw.** Time runs out with both sides equally bloodied."]
    for side in SIDES:
        left, began = battle.wounds(side)
        figures = f"{len(battle.standing(side))} of {len(battle.band(side))} standing"
        lines.append(f"{side_name(battle, side)}: {figures}, {left} of {began} wounds")
    return lines


def turning_points(battle: Battle, story: Sequence[events.Happening]) -> list[str]:
    """The weightiest moments in the order they came, and then the deadliest figure."""
    moments: list[tuple[int, str]] = []
    kills: Counter[int] = Counter()
    round_ = 0
    for place, event in enumerate(story):
        if isinstance(event, events.RoundBegan):
            round_ = event.round
        elif isinstance(event, events.Harm) and not event.left:
            kills[event.figure] += 1
            weight, words = _death(battle, event, first=kills.total() == 1)
            moments.append((weight, f"Round {round_}: {words}."))
        elif other := _other_moment(battle, event, story[place + 1 :]):
            moments.append((other[0], f"Round {round_}: {other[1]}."))
    weightiest = sorted(moments, key=lambda moment: -moment[0])[:_MOST_MOMENTS]
    lines = [moment[1] for moment in moments if moment in weightiest][:_MOST_MOMENTS]
    for champion, slain in kills.most_common(1):
        if slain > 1:
            lines.append(f"Deadliest: {name(battle, champion)}, with {counted(slain, 'kill')}.")
    return lines


def _death(battle: Battle, event: events.Harm, *, first: bool) -> tuple[int, str]:
    fallen = battle[event.target]
    how = ""
    if isinstance(event, events.Blasted):
        how = f" with {event.rune}"
    elif isinstance(event, events.Struck) and event.blow.landing:
        kind = "parting blow" if event.parting else "blow" if event.mode == "melee" else "shot"
        how = f" with a {kind} to the {event.blow.landing.location}"
    victim = f"{'the leader ' * fallen.leader}{name(battle, event.target)}"
    words = f"{'first blood. ' * first}{name(battle, event.figure)} slays {victim}{how}"
    return fallen.figure.rf + 20 * (first or fallen.leader), words


def _other_moment(
    battle: Battle, event: events.Happening, later: Sequence[events.Happening]
) -> tuple[int, str] | None:
    match event:
        case events.MoonChosen(invoked=True):
            return 12, f"the {side_name(battle, event.side)} invoke the Red Moon"
        case events.LightChanged(until=int()):
            return 12, f"a rune brings {event.light}"
        case events.Wavered():
            tests = takewhile(lambda test: isinstance(test, events.NerveTried), later)
            fled = [
                name(battle, tried.figure)
                for tried in tests
                if isinstance(tried, events.NerveTried) and tried.test and not tried.test.passed
            ]
            if fled:
                return 15, f"{listed(fled)} {'flees' if len(fled) == 1 else 'flee'}"
    return None
