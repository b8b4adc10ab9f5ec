import pytest

from rules.core import Dice, Refusal, ScriptedDice
from rules.notation.parser import parse
from rules.notation.rolling import roll
from tests.rules.notation.helpers import total


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d6+1", [3, 4], 8),
        ("1d20−2", [1], -1),
        ("d%", [100], 100),
        ("d66", [3, 5], 35),
        ("2d66", [1, 1, 6, 2], 73),
        ("4dF", [1, 2, 3, 3], 1),
        ("0d6+2", [], 2),
        ("2+3*d4", [4], 14),
        ("(2+3)*d4", [4], 20),
        ("10-d4-1", [4], 5),
        ("d8/2", [7], 3),
        ("d8/2*2", [7], 6),
        ("-d8/2", [7], -4),
        ("-(d8/2)", [7], -3),
        ("4d6kh3", [2, 6, 1, 5], 13),
        ("4d6kl1", [2, 6, 1, 5], 1),
        ("4d6dh1", [2, 6, 1, 5], 8),
        ("4d6dl2", [2, 6, 1, 5], 11),
        ("4d6dh1dl1", [2, 6, 1, 5], 7),
        ("2d6!", [6, 2, 6, 3], 17),
        ("2d6!kh1", [6, 5, 1], 7),
        ("3d6!>=5", [6, 5, 1, 6, 2], 3),
        ("d6r1", [1, 1, 1, 4], 4),
        ("d6ro1", [1, 1], 1),
        ("d6r<3", [2, 1, 3], 3),
        ("d6r1r6", [6, 1, 2], 2),
        ("d6ro1!", [1, 6, 1, 1], 7),
        ("4d6>=4", [3, 4, 5, 6], 3),
        ("4d6>4", [3, 4, 5, 6], 2),
        ("4d6<=4", [3, 4, 5, 6], 2),
        ("4d6<4", [3, 4, 5, 6], 1),
        ("4d6=4", [3, 4, 5, 6], 1),
        ("4d6kl2>=4", [3, 4, 5, 6], 1),
        ("4d6 hit 3+ wound 4+ save 5+", [3, 2, 6, 4, 4, 5, 1, 5, 4], 1),
        ("2d6 hit 3+ wound 4+ save 5+", [1, 2], 0),
        ("2d6 hit 3+ ro1 save 7+", [1, 2, 3, 6], 1),
        ("(2d6 save 4+ ward 6+)*3", [1, 1, 6, 5], 3),
    ],
)
def test_totals(text, faces, expected):
    assert total(text, *faces) == expected


def test_each_repeat_has_dice_of_its_own():
    [what] = parse("3x d6+1")
    assert [result.total for result in roll(what, ScriptedDice(1, 6, 3))] == [2, 7, 4]


def test_a_divisor_that_comes_up_zero_is_refused():
    with pytest.raises(Refusal, match="divide by zero"):
        total("6/(d2-1)", 1)


def test_a_die_that_will_not_stop_is_refused():
    class Loaded(Dice):
        def roll(self, sides):
            return sides

    with pytest.raises(Refusal, match="still rolling"):
        roll(parse("d6!")[0], Loaded())
