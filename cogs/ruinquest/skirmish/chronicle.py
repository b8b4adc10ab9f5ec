"""A move's biggest news, and how a battle is remembered."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from bot.kit.chronicle import Moment, biggest, weightiest
from bot.kit.context import Scene
from bot.kit.text import counted, listed, plain
from cogs.ruinquest.skirmish.words import name, side_name
from rules.ruinquest.skirmish import events
from rules.ruinquest.skirmish.battle import SIDES, Battle, View

_INITIATIVE = 4
_VICTORIES = {
    "rout": "hold the field",
    "concession": "win by surrender",
    "round limit": "are the less bloodied when time runs out",
}


def headline(battle: Battle, story: Sequence[events.Happening]) -> str:
    if not battle.round:
        return "NO BATTLE TODAY" if battle.ending else "THE WARBANDS MEET"
    weight, news = biggest(_news(battle, event) for event in story)
    if not weight:
        side = battle.first if battle.turn is None else battle.turn
        news = "the battle ends" if battle.ending else f"{side_name(battle, side)} to act"
    began = [event for event in story if isinstance(event, events.RoundBegan)]
    # A move that ends a round is told as part of it, unless the next one is all the news.
    earlier = bool(began) and weight > _INITIATIVE
    return f"ROUND {battle.round - earlier} · {plain(news.upper())}"


def _news(battle: Battle, event: events.Happening) -> Moment:
    called = battle.called
    match event:
        case events.Conceded():
            return 9, f"the {side_name(battle, event.side)} yield"
        case events.Harm() if not event.left:
            return 8, f"{called(event.target)} falls"
        case events.NerveTried(cause="morale") if event.test and not event.test.passed:
            return 7, f"{called(event.figure)} flees"
        case events.MoonChosen(invoked=True):
            return 6, "the Red Moon rises"
        case events.RuneCast():
            return 5, f"{called(event.figure)} calls on {event.rune}"
        case events.RoundBegan():
            return _INITIATIVE, f"{side_name(battle, event.roll.first)} first"
        case events.Struck():
            verb = "wounds" if event.blow.wounds else "hits" if event.blow.landing else "misses"
            weight = 2 + bool(event.blow.wounds)
            return weight, f"{called(event.figure)} {verb} {called(event.target)}"
        case events.Moved():
            return 1, f"{side_name(battle, battle[event.figure].side)} on the move"
    return 0, ""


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
    moments: list[Moment] = []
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
    lines = weightiest(moments, 7)
    for champion, slain in kills.most_common(1):
        if slain > 1:
            lines.append(f"Deadliest: {name(battle, champion)}, with {counted(slain, 'kill')}.")
    return lines


def _death(battle: Battle, event: events.Harm, *, first: bool) -> Moment:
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
) -> Moment | None:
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
