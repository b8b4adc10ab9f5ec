"""The attack dice, one stage after another, and the favour that they earn."""

from rules.arena.blows import FEEL_NO_PAIN, Blow
from rules.arena.events import Attacked, Throw
from rules.arena.state import Gladiator
from rules.core import Dice


def throw(dice: Dice, count: int, need: int, rerolls: int = 0) -> Throw:
    faces = dice.pool(count)
    failed = sum(face < need for face in faces)
    return Throw(need=need, faces=faces, again=dice.pool(min(failed, rerolls)))


def attack(
    attacker: Gladiator, target: Gladiator, blow: Blow, dice: Dice, initiative: int | None = None
) -> Attacked:
    """Rolls a blow and marks both gladiators. One left with no Wounds is not yet removed."""
    hit, parry, hits = _roll_to_hit(blow, dice)
    wound = save = pain = None
    through = hits if target.wounds else 0
    if through:
        wound = throw(dice, through, blow.to_wound, through if blow.shred else 0)
        through = wound.passed
    if through:
        save = throw(dice, through, blow.save)
        through = save.failed
    if through and blow.feel_no_pain:
        pain = throw(dice, through, FEEL_NO_PAIN)
        through = pain.failed

    lost = min(through, target.wounds)
    target.wounds -= lost
    finish = dice.d6() if lost and not target.wounds else None
    concussed = blow.concussive and lost > 0 and target.wounds > 0
    target.concussed |= concussed
    favour = hits + lost + (d3(finish) if finish else 0)
    attacker.favour += favour
    attacker.inflicted += lost
    return Attacked(
        how=blow.how,
        number=attacker.number,
        target=target.number,
        start=attacker.at,
        end=target.at,
        weapon=blow.weapon,
        initiative=initiative,
        hit=hit,
        parry=parry,
        hits=hits,
        wound=wound,
        save=save,
        pain=pain,
        lost=lost,
        left=target.wounds,
        concussed=concussed,
        finish=finish,
        favour=favour,
    )


def d3(face: int) -> int:
    return (face + 1) // 2


def _roll_to_hit(blow: Blow, dice: Dice) -> tuple[Throw | None, int | None, int]:
    if blow.to_hit is None:
        return None, None, blow.dice
    hit = throw(dice, blow.dice, blow.to_hit, blow.rerolls)
    # No die is rolled a third time, so only a hit from the first throw can be parried.
    if blow.parried and max(hit.faces) >= hit.need:
        parry = dice.d6()
        return hit, parry, hit.passed - (parry < hit.need)
    return hit, None, hit.passed
