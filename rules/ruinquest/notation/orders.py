"""An action as it would be typed: `3: to F7; attack 8`."""

from typing import get_args

from rules.ruinquest.combat.runes import Effect
from rules.ruinquest.skirmish.actions import (
    Action,
    Advance,
    Aim,
    Cast,
    Channel,
    Deed,
    Instruct,
    Invoke,
    Jump,
    Move,
    Order,
    Place,
    RuneOrders,
    Spend,
    Strike,
)
from rules.ruinquest.skirmish.battle import Battle
from rules.ruinquest.terms import Mode

VERBS: dict[Mode, str] = {"melee": "attack", "shoot": "shoot", "hurl": "hurl", "spit": "spit"}


def write_action(action: Action) -> str:
    match action:
        case Order():
            deeds = [*map(write_deed, action.deeds), *["pause"] * action.more]
            return f"{action.figure}: {'; '.join(deeds) or 'hold'}"
        case Advance():
            return f"advance {' '.join(map(str, action.figures))}"
        case Place():
            return f"{action.figure}: to {action.to}"
        case Aim():
            return f"aim {action.target}"
        case Channel():
            return _words("use", *_use(action.effect, action.target)) if action.effect else "let go"
        case Spend():
            return f"reroll {action.rune.lower()}" if action.rune else "keep"
        case Invoke():
            return "invoke" if action.now else "not yet"
        case Instruct():
            return _words("runes", action.orders, action.figure)
    return action.kind.replace("_", " ")


def write_deed(deed: Deed) -> str:
    match deed:
        case Move():
            return f"to {deed.to}"
        case Jump():
            return f"jump {deed.to}"
        case Strike():
            return _words(VERBS[deed.mode], deed.target, "split" * deed.split)
        case Cast():
            return _words(deed.rune.lower(), *_use(deed.effect, deed.target))


def _use(effect: Effect | None, target: int | None) -> tuple[str | None, int | None]:
    """A target alone means damage, and no target the rune's one unaimed effect."""
    return effect if effect in ("banish", "scare") else None, target


def _words(*words: str | int | None) -> str:
    return " ".join(str(word) for word in words if word)


def clauses_for(battle: Battle, side: int) -> list[str]:
    """Clauses that the side's figures might use, for autocomplete to try."""
    own, foes = battle.standing(side), [foe.number for foe in battle.standing(1 - side)]
    verbs = ["attack", *dict.fromkeys(VERBS[mode] for f in own for mode in f.figure.missiles)]
    runes = [*dict.fromkeys(rune.lower() for fighter in own for rune in fighter.runes)]
    aimed = (f"{verb} {foe}" for verb in (*verbs, *runes, "toward", "away") for foe in foes)
    orders = [f"runes {orders}" for orders in get_args(RuneOrders)]
    return [*aimed, *runes, "hold", "pause", "advance", "end turn", *orders]
