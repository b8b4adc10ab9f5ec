"""Headlines, how things stand, and the chronicle."""

from collections.abc import Iterator, Sequence

from bot.kit.text import capital, counted, listed
from cogs.pit_fight.words import (
    PitScene,
    describe_ammo,
    describe_kit,
    describe_standing,
    player,
    players,
)
from rules.board import Board
from rules.pit_fight.checks import called
from rules.pit_fight.events import AnyEvent, Fell, Hunted, RoundBegan
from rules.pit_fight.pool import models_each
from rules.pit_fight.state import HITS_TO_SLAY, LAST_ROUND, PITMASTER, Fighter, Result, View

_MOST_TURNING_POINTS = 7


def headline(view: View, events: Sequence[AnyEvent]) -> str:
    if view.phase != "fight":
        return "THE DRAFT" if view.phase == "draft" else "INTO THE PIT"
    fallen = [event.model for event in events if isinstance(event, Fell)]
    begun = [event.round for event in events if isinstance(event, RoundBegan)]
    title = f"ROUND {max(1, view.round - len(begun))}"
    if PITMASTER in fallen:
        return f"{title} · THE PITMASTER FALLS"
    if fallen:
        who = f"{called(view, fallen[0])} falls" if len(fallen) == 1 else f"{len(fallen)} fall"
        return f"{title} · {who.upper()}"
    if any(isinstance(event, Hunted) for event in events):
        return f"{title} · THE PITMASTER HUNTS"
    return f"{title} · FIGHT!" if 1 in begun else title


def situation(scene: PitScene) -> Iterator[str]:
    view, board = scene.view, scene.view.board()
    for seat in view.order:
        models = view.living(seat) or (view.drafted(seat) if view.phase != "fight" else [])
        if models and seat not in view.conceded:
            gang = " · ".join(_model(view, board, fighter) for fighter in models)
            yield f"**{player(scene, seat)}:** {gang}"
    if view.phase == "draft":
        yield f"Gangs of {models_each(len(scene.players))}. One hit kills."
    elif PITMASTER in board:
        where = board.square_at(board[PITMASTER].at)
        yield f"**Pitmaster {PITMASTER}** {where}, {view.hits} of {HITS_TO_SLAY} hits"
        if view.round >= LAST_ROUND - 2:
            yield f"Time is called after round {LAST_ROUND}."


def status(scene: PitScene) -> Iterator[str]:
    view = scene.view
    yield from situation(scene)
    if view.phase == "draft":
        yield f"Left: {', '.join(called(view, number) for number in view.undrafted)}"
    elif view.phase == "fight":
        yield f"Round {view.round} of {LAST_ROUND}. ✓ has acted; ⚔ is engaged."
        if fallen := [n for n, fighter in sorted(view.fighters.items()) if not fighter.at]:
            yield f"Gone: {', '.join(called(view, number) for number in fallen)}"


def own_gang(view: View, seat: int) -> Iterator[str]:
    board = view.board()
    models = view.living(seat) if view.phase == "fight" else view.drafted(seat)
    for fighter in models:
        orders = describe_standing(view, fighter, view.standing(fighter))
        yield f"**{_model(view, board, fighter)}**"
        yield f"{describe_kit(fighter.kit)}. It {orders}."
    if not models:
        yield "Your gang is out of the fight." if view.phase == "fight" else "No models yet."
    if view.phase == "draft" and view.wishes:
        yield f"Wish list: {', '.join(called(view, number) for number in view.wishes)}"


def result(scene: PitScene, ending: Result) -> Iterator[str]:
    view = scene.view
    names = f"**{players(scene, ending.winners or ending.drawn)}**"
    if ending.drawn:
        why = "their last models fell together" if ending.how == "wipe-out" else "time is called"
        yield f"A draw between {names}: {why}."
    elif len(ending.winners) > 1:
        yield f"{names} bring the pitmaster down together, and share the win!"
    else:
        how = {
            "pitmaster": "by slaying the pitmaster!",
            "last gang": "with the last gang standing!",
            "wipe-out": "an empty pit, as the last to fall.",
            "time": f"with the strongest gang after {LAST_ROUND} rounds.",
            "concession": "as everyone else has conceded.",
        }
        yield f"{names} wins {how[ending.how]}"
    for seat in view.order if view.phase == "fight" else ():
        kills = counted(sum(fighter.kills for fighter in view.drafted(seat)), "kill")
        yield f"{player(scene, seat)}: {kills}, {len(view.living(seat))} left standing"
    if him := view.fighters.get(PITMASTER):
        yield f"The pitmaster: {counted(him.kills, 'kill')}, {counted(view.hits, 'hit')} taken"


def turning_points(scene: PitScene, events: Sequence[AnyEvent]) -> list[str]:
    """The first and last deaths, with as many between as there is room for."""
    view, round_ = scene.view, 0
    deeds: dict[tuple[int, int], list[int]] = {}
    for event in events:
        if isinstance(event, RoundBegan):
            round_ = event.round
        elif isinstance(event, Fell):
            deeds.setdefault((round_, event.by), []).append(event.model)
    told = list(deeds)
    ranked = sorted(told, key=lambda deed: (deed not in (told[0], told[-1]), -len(deeds[deed])))
    return [
        _deed(view, *deed, deeds[deed]) for deed in told if deed in ranked[:_MOST_TURNING_POINTS]
    ]


def _deed(view: View, round_: int, by: int, fallen: list[int]) -> str:
    victims = listed("itself" if model == by else called(view, model) for model in fallen)
    return f"Round {round_}: {capital(called(view, by))} fells {victims}."


def _model(view: View, board: Board, fighter: Fighter) -> str:
    name = called(view, fighter.number)
    if fighter.at is None:
        return name
    details = ", ".join(filter(None, [str(board.square_at(fighter.at)), describe_ammo(fighter)]))
    engaged = bool(board.engaged_with(fighter.base))
    return f"{name} ({details}){' ⚔' * engaged}{' ✓' * fighter.acted}"
