"""Checks the words of a typed order that its action does not keep, such as a weapon's name."""

import re

from rules.board import (
    quoted,
    read_model,
)
from rules.core import Refusal
from rules.core.typed import meant, name_key
from rules.pit_fight.checks import called
from rules.pit_fight.equipment import Item
from rules.pit_fight.needs import melee_target
from rules.pit_fight.state import Fighter, View

WEAPON_VERBS = {
    "bomb": (Item.STICK_BOMB,),
    "net": (Item.NET,),
    "pelt": (Item.ROCK,),
    "zap": (Item.PSYCHIC,),
    "throw": (Item.STICK_BOMB, Item.NET, Item.ROCK),
}


def require_duty(view: View, fighter: Fighter, verb: str, rest: str) -> None:
    """Both are played as a hold, so they must be what a hold would do."""
    name = called(view, fighter.number)
    if verb == "reload":
        if not fighter.must_reload:
            gun = fighter.kit.gun
            why = "is not empty" if gun and gun.reloads else "has no gun that reloads"
            raise Refusal(f"{name} {why}. To do nothing, order it to hold.")
        if rest:
            _require_carried(fighter, rest)
        return
    touching = [base.number for base in view.board().engaged_with(fighter.base)]
    wanted = read_model(rest, view.names()) if rest and rest.lower() != "on" else None
    if not touching or wanted not in (None, *touching):
        whom = called(view, wanted) if wanted else "an enemy"
        instead = f"It can fight {' or '.join(map(str, touching))}" if touching else "Charge one"
        raise Refusal(f"{name} is not in contact with {whom}. {instead}.")
    usual = melee_target(view, view.standing(fighter), touching, None)
    if wanted not in (None, usual):
        raise Refusal(
            f"{name} would strike {called(view, usual)}. To change that, first give it the "
            f"standing order “{fighter.number}: target {wanted}”."
        )


def _require_carried(fighter: Fighter, weapon: str) -> None:
    bare = re.sub(r"(?i)^(?:the|a|my|its) ", "", weapon)
    if name_key(bare) != "gun" and not meant(bare, {0: fighter.item}):
        raise Refusal(f"{fighter.kit.name} {fighter.number} has no {quoted(bare)} to use.")


def aimed(fighter: Fighter, verb: str, rest: str) -> str:
    """The targets, once any weapon that is named has been checked."""
    if fighter.item not in WEAPON_VERBS.get(verb, (fighter.item,)):
        other = "Say shoot to use what it has." if fighter.kit.gun else "It can still charge."
        raise Refusal(f"{fighter.kit.name} {fighter.number} has nothing to {verb} with. {other}")
    if armed := re.fullmatch(r"(?i)(.+) with (.+?)( [x*] ?[0-9]+)?", rest):
        _require_carried(fighter, armed[2])
        return armed[1] + (armed[3] or "")
    if armed := re.fullmatch(r"(?i)(.+?) at (.+)", rest):
        _require_carried(fighter, armed[1])
        return armed[2]
    return rest


def require_able(fighter: Fighter, standing: str) -> None:
    able = {
        "melee club": fighter.item is Item.STICK_BOMB,
        "melee power": fighter.item is Item.PSYCHIC,
        "overwatch fire": bool(fighter.kit.gun and fighter.kit.gun.overwatch),
    }
    if not able.get(standing, True):
        raise Refusal(f"{fighter.kit.name} {fighter.number} has no weapon for “{standing}”.")
