"""Reads a typed order against the battle as it stands."""

import re

from rules.board import (
    clauses,
    quoted,
    read_models,
    read_square,
    split_actor,
    split_verb,
)
from rules.core import Refusal
from rules.ruinquest.combat.runes import AIMED, POWERS, Effect
from rules.ruinquest.notation.places import HINT, destination, figure_named, names_in
from rules.ruinquest.skirmish.actions import (
    Action,
    Advance,
    Aim,
    Cast,
    Channel,
    EndTurn,
    Instruct,
    Invoke,
    Jump,
    Move,
    Order,
    Place,
    Ready,
    RuneOrders,
    Spend,
    Strike,
)
from rules.ruinquest.skirmish.battle import Aiming, Battle, Channelling, Deploying, Rerolling
from rules.ruinquest.skirmish.checking import require_answer
from rules.ruinquest.skirmish.plans import Plan, plan_order
from rules.ruinquest.skirmish.tactics import general_advance, vantage
from rules.ruinquest.terms import RUNES, Mode, Rune

_SET_PHRASES: dict[str, Action] = {
    "ready": Ready(),
    "end turn": EndTurn(),
    "invoke": Invoke(now=True),
    "not yet": Invoke(now=False),
    "keep": Spend(),
    "let go": Channel(),
}
_MODES: dict[str, Mode] = {
    **dict.fromkeys(("attack", "charge", "strike", "fight"), "melee"),
    "shoot": "shoot",
    **dict.fromkeys(("hurl", "spear", "throw"), "hurl"),
    "spit": "spit",
}
_RUNES: dict[str, Rune] = {rune.lower(): rune for rune in RUNES}
_RUNE_ORDERS: dict[str, RuneOrders] = {"save": "save", "ask": "ask", "never": "never"}
_HOLDS = {"hold", "stay", "stand", "wait", "done"}
_VERB = re.compile(
    rf"\b(?:{'|'.join([*_MODES, 'to', 'towards?', 'away', 'move', 'jump', 'hold', 'advance'])})\b"
)


def read_action(battle: Battle, side: int, text: str) -> Action:
    text = "; ".join(clauses(text.lower()))
    return _SET_PHRASES.get(text) or _answer(battle, side, text) or _order(battle, side, text)


def _answer(battle: Battle, side: int, text: str) -> Action | None:
    """Whatever is not one figure's order."""
    (verb, rest), asked = split_verb(text), battle.asked
    if verb == "runes":
        orders, whose = split_verb(rest)
        if orders not in _RUNE_ORDERS:
            raise Refusal("Say runes save, runes ask or runes never; add a figure to set just one.")
        figure = figure_named(battle, whose, side) if whose else None
        return Instruct(orders=_RUNE_ORDERS[orders], figure=figure)
    if verb == "advance" and not re.match("(?:on|at|towards?) ", rest):
        require_answer(battle, side, "advance")
        if rest:
            return Advance(figures=tuple(read_models(rest, names_in(battle))))
        if advance := general_advance(battle, side):
            return advance
        raise Refusal(
            "Every figure left has an enemy in reach. Name those to advance: advance 2 3."
        )
    if isinstance(asked, Aiming) and verb in ("aim", *_MODES):
        return Aim(target=figure_named(battle, rest, 1 - side))
    if isinstance(asked, Channelling) and verb in ("use", asked.rune.lower()):
        effect, target = _effect(battle, side, asked.rune, rest)
        return Channel(effect=effect, target=target)
    if isinstance(asked, Rerolling) and verb == "reroll":
        if rest and rest.removesuffix(" rune") not in _RUNES:
            raise Refusal(f"{quoted(rest)} is not a rune. Say reroll alone to spend any.")
        return Spend(rune=_RUNES.get(rest.removesuffix(" rune"), battle[asked.figure].runes[0]))
    return None


def _order(battle: Battle, side: int, text: str) -> Order | Place:
    deploying = isinstance(battle.asked, Deploying)
    require_answer(battle, side, "place" if deploying else "order")
    figure, text = _actor(battle, side, text)
    if deploying:
        return Place(figure=figure, to=read_square(re.sub(r"^(?:move )?(?:to )?", "", text)))
    plan, parts = plan_order(battle, side, Order(figure=figure)), _parts(text)
    if not parts:
        raise Refusal(f"Say what {plan.fighter} does. {HINT}")
    more = parts[-1] == "pause"
    for place, clause in enumerate(parts[: -1 if more else None]):
        _follow(plan, clause, held=not _HOLDS.isdisjoint(parts[:place]))
    return plan.order(more=more)


def _parts(text: str) -> list[str]:
    return clauses(
        re.sub(
            rf",(?! ?split)|\b(?:and )?then\b| · | and (?={_VERB.pattern})",
            ";",
            text,
        )
    )


def _actor(battle: Battle, side: int, text: str) -> tuple[int, str]:
    who, rest = split_actor(text)
    if who is None and (found := re.match(r"#?[0-9]+", text)):
        who, rest = found[0], text[found.end() :].strip()
    elif who is None and split_verb(text)[0] not in _RUNES and (found := _VERB.search(text)):
        who, rest = text[: found.start()].strip(), text[found.start() :]
    if who:
        return figure_named(battle, who, side), rest
    left = [battle[battle.active.figure]] if battle.active else battle.to_act(side)
    if len(left) != 1:
        raise Refusal(f"Begin with the figure's number. {HINT}")
    return left[0].number, rest


def _follow(plan: Plan, clause: str, *, held: bool) -> None:
    battle, side = plan.stand.battle, plan.fighter.side
    verb, rest = split_verb(re.sub(r"^(?:move|go|run|use|cast|rune) ", "", clause))
    if verb in _MODES:
        _attack(plan, _MODES[verb], rest, held=held)
    elif verb in _RUNES:
        effect, target = _effect(battle, side, _RUNES[verb], rest)
        plan.add(Cast(rune=_RUNES[verb], effect=effect, target=target))
    elif verb == "jump":
        plan.add(Jump(to=read_square(rest.removeprefix("to "))))
    elif clause not in _HOLDS:
        if held:
            raise Refusal(f"{plan.fighter} cannot both hold and move. Leave one of them out.")
        plan.add(Move(to=destination(plan.stand, verb, rest, clause)))


def _attack(plan: Plan, mode: Mode, rest: str, *, held: bool) -> None:
    """Naming an enemy that is out of reach implies the move that brings it into reach."""
    stand = plan.stand
    whom, split = re.subn(r",? ?\(?\bsplit\)?$|^split\b ?", "", rest)
    side = 1 - plan.fighter.side
    target = stand.battle.find(figure_named(stand.battle, whom, side), side)
    free = not (held or plan.moved or plan.attacked or stand.engaged_with())
    at = vantage(stand, target, mode, stand.routes) if free else None
    if at and at != stand.at:
        plan.add(Move(to=at))
    plan.add(Strike(target=target.number, mode=mode, split=bool(split)))


def _effect(battle: Battle, side: int, rune: Rune, rest: str) -> tuple[Effect | None, int | None]:
    rest = rest.removeprefix("rune").strip()
    word, whom = split_verb(rest)
    effect = next((effect for effect in POWERS[rune] if effect == word), None)
    whom = whom if effect else rest
    if effect is None and POWERS[rune]:
        unaimed = (effect for effect in POWERS[rune] if effect not in AIMED)
        effect = "damage" if whom else next(unaimed, "damage")
    return effect, figure_named(battle, whom, 1 - side) if whom else None
