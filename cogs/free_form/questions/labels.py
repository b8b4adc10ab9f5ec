"""An action and its odds in a few plain words, for a button or for autocomplete."""

from collections.abc import Sequence
from math import prod

from bot.kit.text import listed, percent
from cogs.free_form import words
from rules.board import HOLD, Away, Bearing, KeepRange, Move, To, Toward
from rules.free_form.actions import (
    Action,
    Answer,
    Confirm,
    Deed,
    Deploy,
    Drag,
    Free,
    Melee,
    Order,
    Run,
    Settle,
    Shoot,
)
from rules.free_form.battle import Bargain, Battle
from rules.free_form.deployment import line_abreast
from rules.free_form.forecast import Forecast, forecast
from rules.free_form.groups import spans

_PHONE_BUTTON = 38


def label(battle: Battle, seat: int, action: Action) -> str:
    match action:
        case Order():
            one_kind = len({battle[number].line for number in action.members}) == 1
            deed = gist(battle, seat, action)
            named = f"{words.models(battle, action.members)}: {deed}"
            fits = one_kind and len(named) <= _PHONE_BUTTON
            return named if fits else f"{spans(action.members)}: {deed}"
        case Answer() if battle.bargain:
            return _answer(battle.bargain, action)
        case Settle():
            return "Dispute, 50%" if any(action.disputes) else "Accept the counter"
        case Confirm():
            return "Agree" if action.agreed else "Refuse"
        case Deploy(placements=()):
            return "All in the middle"
        case Deploy():
            return "Line up in front" if action == line_abreast(battle, seat) else "Hang back"
    if action.kind == "ready":
        return "Accept"
    return "Count up" if battle.phase == "last_word" else "Pass for the rest of the round"


def gist(battle: Battle, seat: int, order: Order) -> str:
    ahead = forecast(battle, seat, order)
    deeds = [clause.deed for clause in order.clauses if clause.deed]
    if deed := _deed(battle, order, deeds, ahead):
        return f"move, {deed}" if ahead.strides and not deed.startswith("charge") else deed
    move = next((clause.move for clause in order.clauses if clause.move != HOLD), HOLD)
    if move == HOLD:
        return "get up" if any(battle[n].knocked_down for n in order.members) else "stand fast"
    return f"move {_way(battle, move)}"


def hopeless(battle: Battle, seat: int, order: Order) -> bool:
    return any(not chance.odds for chance in forecast(battle, seat, order).chances)


def _deed(battle: Battle, order: Order, deeds: Sequence[Deed], ahead: Forecast) -> str:
    for drag in (deed for deed in deeds if isinstance(deed, Drag)):
        off = "off the board" if ahead.drags[0].off else _way(battle, drag.direction)
        return f"drag {words.model(battle, drag.target)} {off}"
    if ahead.volleys:
        return _attack(battle, deeds, ahead)
    if ahead.chances:
        return _attempt(battle, order, ahead)
    return next((f"run {_way(battle, deed.move)}" for deed in deeds if isinstance(deed, Run)), "")


def _attack(battle: Battle, deeds: Sequence[Deed], ahead: Forecast) -> str:
    first = ahead.volleys[0]
    target = words.model(battle, first.target) + "…" * (len(ahead.volleys) > 1)
    if first.reached is not None:
        return f"charge {target}, {percent(first.reached)}"
    if first.netted > first.down:
        return f"net {target}, {percent(first.netted)}"
    verb = next(d.kind for d in deeds if isinstance(d, Shoot | Melee) and d.target == first.target)
    return f"{verb} {target}, {percent(first.down)} Down"


def _attempt(battle: Battle, order: Order, ahead: Forecast) -> str:
    """The first feat or net, with the chance that anyone who tries it succeeds."""
    aims = {
        number: clause.deed.target or number if isinstance(clause.deed, Free) else None
        for clause in order.clauses
        for number in clause.models
    }
    aim = aims[ahead.chances[0].model]
    odds = 1 - prod(1 - one.odds for one in ahead.chances if aims[one.model] == aim)
    if aim is None:
        return f"try it, {percent(odds)}"
    deed = "break free" if order.members == [aim] else f"free {words.model(battle, aim)}"
    return f"{deed}, {percent(odds)}"


def _way(battle: Battle, move: Move) -> str:
    match move:
        case Toward() | KeepRange():
            return f"at {words.model(battle, move.model)}"
        case Away():
            return f"from {words.model(battle, move.model)}"
        case Bearing():
            return move.point.upper()
        case To():
            return f"to {move.square or 'the centre'}"
    return ""


def _answer(bargain: Bargain, answer: Answer) -> str:
    pairs = [(p.terms, c) for p, c in zip(bargain.open, answer.counters, strict=True) if c]
    if not pairs:
        return "Accept"
    if len(bargain.open) == 1:
        return f"Counter: {words.terms(pairs[0][1])}"
    if all(counter == terms.but(need=terms.need + 1) for terms, counter in pairs):
        return "Counter: one harder to hit"
    if all(counter == terms.but(mod=terms.mod - 1) for terms, counter in pairs):
        return "Counter: one less damage"
    return f"Counter: {listed(dict.fromkeys(words.terms(counter) for _, counter in pairs))}"
