"""Falls, and jumps that may turn into them."""

from rules.core import Dice, Refusal
from rules.mordheim.base_game.checks import Check, characteristic_test
from rules.mordheim.base_game.harm import Armour, Blow, Harm, Target, Throw, suffer

LONGEST_JUMP = 6


def fall_strength(inches: float) -> int:
    return min(10, max(1, int(inches + 0.5)))


def fall(inches: float, target: Target, dice: Dice) -> Harm:
    hits = dice.roll(3)
    unarmoured = target.model_copy(update={"armour": Armour(helmet=target.armour.helmet)})
    harm = suffer(hits, Blow(strength=fall_strength(inches)), unarmoured, dice)
    return harm.after(Throw(stage="hits", faces=(hits,), successes=hits))


def jump_down(inches: float, initiative: int, dice: Dice) -> list[Check]:
    """One test for each full 2". Any failure is a fall from the whole height."""
    if inches > LONGEST_JUMP:
        raise Refusal(f"Nobody can jump down more than {LONGEST_JUMP}″. Climb, or roll a fall.")
    return [characteristic_test(initiative, dice) for _ in range(int(inches // 2))]
