"""Standing orders: how a gladiator reacts while its player is away."""

from collections.abc import Callable

from cogs.arena.panels import armoury
from cogs.arena.words import ArenaScene, label, name
from cogs.board import Draft, Errand, Pick, compass_name
from rules.arena.actions import Action, Instruct
from rules.arena.state import Gladiator, StandingOrders
from rules.arena.tables import Body
from rules.board import COMPASS

_OVERWATCH = {True: "Fire at a charger", False: "Hold fire"}
_HIT_AND_RUN = {"others": "Only in others' turns", "always": "Always", "never": "Never"}
_WAIT = {False: "Play themselves", True: "Wait for my go-ahead"}
_USUAL_TARGET = "Whoever I charged, else the weakest"
_USUAL_WAY = "Directly away"


def describe_orders(scene: ArenaScene, own: Gladiator, orders: StandingOrders) -> list[str]:
    target = name(scene, orders.target) if orders.target else _USUAL_TARGET
    lines = ["**Standing orders**", f"Melee target: {target}"]
    if own.build.guns:
        lines.append(f"Overwatch: {_OVERWATCH[orders.overwatch]}")
    if own.build.body is Body.DEMON:
        way = compass_name(orders.flee) if orders.flee else _USUAL_WAY.lower()
        when = _HIT_AND_RUN[orders.hit_and_run]
        lines.append(f"Hit and Run: {when}" + f", {way}" * (orders.hit_and_run != "never"))
    return [*lines, f"Engaged turns: {_WAIT[orders.wait]}"]


def order_errands(
    scene: ArenaScene, own: Gladiator, orders: StandingOrders
) -> list[Errand[Action]]:
    """One for each standing order that can matter to this gladiator."""

    def errand(key: str, title: str, ask: Callable[[Draft], dict[str, object]]) -> Errand[Action]:
        return Errand(
            key, title, lambda draft: Instruct(orders=orders.model_copy(update=ask(draft)))
        )

    errands = []
    enemies = [each.number for each in scene.view.arena.living if each is not own]
    if len(enemies) > 1:
        targets: list[Pick[int | None]] = [Pick(0, _USUAL_TARGET, None)]
        targets += [Pick(number, f"{number} {label(scene, number)}", number) for number in enemies]
        prompt = "Whom do you strike, given a choice?"
        errands.append(
            errand("t", "Melee target…", lambda d: {"target": d.choose(prompt, targets)})
        )
    if own.build.guns:
        errands.append(errand("w", "Overwatch…", _ask_overwatch))
    if own.build.body is Body.DEMON:
        errands.append(errand("h", "Hit and Run…", _ask_hit_and_run))
    return [*errands, errand("e", "Engaged turns…", _ask_wait)]


def _ask_overwatch(draft: Draft) -> dict[str, object]:
    return {"overwatch": draft.choose("When you are charged?", _switch(_OVERWATCH))}


def _ask_wait(draft: Draft) -> dict[str, object]:
    return {"wait": draft.choose("Your turns while locked in a fight?", _switch(_WAIT))}


def _ask_hit_and_run(draft: Draft) -> dict[str, object]:
    times = [Pick(when[0], words, when) for when, words in _HIT_AND_RUN.items()]
    when = draft.choose("When do you slip out of a fight?", times)
    if when == "never":
        return {"hit_and_run": when}
    ways: list[Pick[str | None]] = [Pick("a", _USUAL_WAY, None, button=True)]
    ways += [Pick(point, f"{point.upper()}, {compass_name(point)}", point) for point in COMPASS]
    return {"hit_and_run": when, "flee": draft.choose("Which way?", ways)}


def _switch(wording: dict[bool, str]) -> list[Pick[bool]]:
    return [Pick(int(setting), words, setting) for setting, words in wording.items()]


def own_sheet(scene: ArenaScene, seat: int) -> list[str]:
    view, own = scene.view, scene.view.own
    if seat in view.conceded or not view.build or not view.orders:
        return ["You have conceded, and watch from the stands."]
    lines = [*armoury.sheet(view.build), ""]
    if not own:
        return [*lines, "Standing orders can be set once the gates open."]
    if not own.alive:
        return [*lines, "You are slain, but your favour stands, and it may yet be enough."]
    return lines + describe_orders(scene, own, view.orders)
