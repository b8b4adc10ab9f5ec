"""An attack in words: a sentence for the crowd, and the dice in small print under it."""

from bot.kit.text import counted, faces, signed
from cogs.arena.words import ArenaScene, name
from rules.arena.attack import d3
from rules.arena.events import Attacked, Throw
from rules.arena.tables import WEAPONS


def tell_attack(scene: ArenaScene, attack: Attacked, *, dying: bool) -> list[str]:
    """A `dying` attacker was slain in the same Initiative step."""
    who, whom = name(scene, attack.number), name(scene, attack.target)
    who = f"Even while falling, {who}" if dying else who
    cheer = f" ⭐{signed(attack.favour)}" if attack.favour else ""
    return [f"{_deed(attack, who, whom)}{_upshot(attack, whom)}{cheer}", f"-# {_dice(attack)}"]


def thrown(throw: Throw) -> str:
    again = f" then {faces(*throw.again)}" if throw.again else ""
    return f"{faces(*throw.faces)}{again} ({needing(throw.need)})"


def needing(need: int) -> str:
    return "6" if need == 6 else f"{need}+"


def _deed(attack: Attacked, who: str, whom: str) -> str:
    gun = WEAPONS[attack.weapon].name if attack.weapon else ""
    match attack.how:
        case "shot":
            return f"{who} looses the {gun} at {whom}"
        case "overwatch":
            return f"{who} meets the charge with the {gun}"
        case "wrath":
            return f"{who} dives on {whom}, talons first"
        case "melee":
            swings = len(attack.hit.faces) if attack.hit else 1
            return f"{who} {'swings at' if swings < 3 else 'lays into'} {whom}"


def _upshot(attack: Attacked, whom: str) -> str:
    hits = counted(attack.hits, "hit")
    if attack.finish:
        return f": {hits}. 💀 **{whom} is slain!**"
    if attack.lost:
        return f": {hits}. 🩸 **{whom} is wounded{' and concussed' * attack.concussed}.**"
    if not attack.hits:
        return ", and is parried." if attack.parry else " and misses."
    if attack.pain:
        return f": {hits}, but {whom} feels no pain."
    if attack.save:
        return f": {hits}, but the armour holds."
    return f": {hits}, but no wound." if attack.wound else f": {hits} on a falling body."


def _dice(attack: Attacked) -> str:
    stages = [f"hit {thrown(attack.hit)}" if attack.hit else "Hammer of Wrath hits"]
    if attack.initiative:
        stages.insert(0, f"Initiative {attack.initiative}")
    if attack.parry:
        stages.append(f"parry re-roll {faces(attack.parry)}")
    rolled = {"wound": attack.wound, "save": attack.save, "Feel No Pain": attack.pain}
    stages += [f"{stage} {thrown(throw)}" for stage, throw in rolled.items() if throw]
    if attack.finish:
        stages.append(f"kill {faces(attack.finish)} (D3: +{d3(attack.finish)})")
    return " · ".join(stages)
