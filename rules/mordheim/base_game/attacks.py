"""One warrior's blows or shots, from the hit roll to the injury."""

from rules.core import Dice, Value
from rules.mordheim.base_game.harm import Blow, Harm, Target, suffer, throw


class Attack(Value):
    need: int
    """To hit. 1 or less is automatic, and 7 or more impossible."""
    count: int = 1
    blow: Blow
    target: Target
    parried: bool = False
    """The target may try to parry the best hit."""


def melee_need(skill: int, enemy_skill: int) -> int:
    if enemy_skill == 0:
        return 1
    if skill > enemy_skill:
        return 3
    return 5 if enemy_skill > 2 * skill else 4


def shooting_need(
    skill: int,
    *,
    cover: bool = False,
    long_range: bool = False,
    moved: bool = False,
    large: bool = False,
) -> int:
    return 7 - skill + cover + long_range + moved - large


def can_parry(own_strength: int, blow_strength: int) -> bool:
    return blow_strength < 2 * own_strength


def strike(attack: Attack, dice: Dice) -> Harm:
    hitting = throw("hit", attack.count, attack.need, dice)
    throws, hits = [hitting], hitting.successes
    if attack.parried and hits and hitting.faces:
        throws.append(throw("parry", 1, max(hitting.faces) + 1, dice))
        hits -= throws[-1].successes
    return suffer(hits, attack.blow, attack.target, dice).after(*throws)
