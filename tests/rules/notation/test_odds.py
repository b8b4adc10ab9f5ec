from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Refusal, SeededDice, exact_odds
from rules.notation.odds import TooCostly, distribution, odds
from rules.notation.parser import parse
from rules.notation.rolling import roll
from rules.notation.summary import MOST_BARS


def odds_of(text, target=None):
    return odds(parse(text)[0], target)


def chances(what):
    die = distribution(what.expression, [])
    return {result: die.probability(result) for result in die if die[result]}


@pytest.mark.parametrize(
    ("text", "target", "mean", "span", "at_least"),
    [
        ("2d6", 7, "7", (2, 12), "7/12"),
        ("2d6", 2, "7", (2, 12), "1"),
        ("2d6", 13, "7", (2, 12), "0"),
        ("4d6kh3", 18, "15869/1296", (3, 18), "21/1296"),
        ("2d20kh1", 20, "553/40", (1, 20), "39/400"),
        ("d66", 61, "77/2", (11, 66), "1/6"),
        ("4dF", 0, "0", (-4, 4), "50/81"),
        ("d6r1", 6, "4", (2, 6), "1/5"),
        ("d6ro1", 2, "47/12", (1, 6), "35/36"),
        ("d6r6!", 5, "3", (1, 5), "1/5"),
        ("10d6 4+", 10, "5", (0, 10), "1/1024"),
        ("2d6 hit 3+ wound 4+ save 5+", 2, "4/9", (0, 2), "4/81"),
        ("5d6 hit 7+", 1, "0", (0, 0), "0"),
        ("100d6", 600, "350", (100, 600), f"1/{6**100}"),
        ("10000d1", 1, "10000", (10_000, 10_000), "1"),
    ],
)
def test_known_odds(text, target, mean, span, at_least):
    found = odds_of(text, target)
    assert (found.mean, found.at_least) == (Fraction(mean), Fraction(at_least))
    assert (found.lowest, found.highest) == span
    assert not found.cut_offs


def test_explosions_are_followed_until_one_more_is_one_in_a_million():
    found = odds_of("d6!", 13)
    [cut_off] = found.cut_offs
    assert (cut_off.explosions, cut_off.chance) == (7, Fraction(1, 6**8))
    assert (found.highest, found.at_least) == (48, Fraction(1, 36))
    assert found.mean == Fraction(21, 5) * (1 - cut_off.chance)


def test_the_usual_results_hold_nine_rolls_in_ten():
    assert odds_of("d20").usual == (2, 19)
    assert odds_of("2d6").usual == (3, 11)


@pytest.mark.parametrize("text", ["10000d6", "d1000000", "d5000*d5000", "100d1000"])
def test_the_hopeless_is_not_attempted(text):
    with pytest.raises(TooCostly):
        odds_of(text)


@pytest.mark.parametrize(("text", "target"), [("d1000", 334), ("3d100*10", 1505), ("d6*d100", 7)])
def test_bars_hold_nearly_every_roll_and_none_straddles_the_target(text, target):
    found = odds_of(text, target)
    assert len(found.bars) <= MOST_BARS
    assert sum(bar.chance for bar in found.bars) == pytest.approx(1, abs=0.001)
    reaching = sum(bar.chance for bar in found.bars if bar.low >= target)
    assert reaching == pytest.approx(float(found.at_least), abs=0.0005)


def joined(*parts):
    return st.tuples(*(st.sampled_from(p) if isinstance(p, list) else p for p in parts)).map(
        "".join
    )


keeps = ["", "kh1", "kl1", "dh1", "dl1"]
pools = joined(["2d2", "2d3", "3d2", "2dF"], ["", "ro1", "ro<2"], keeps, ["", ">=1", "<2", "=1"])
chains = joined(["(1d3", "(2d2"], [" hit 2+", " hit 2+ ro1"], [")", " wound 2+)", " save 2+)"])
small = ["3", "d3", "-d2", "(d2+1)", "d4/2"]
signs = ["+", "-", "*", "/"]
bounded = joined(pools | chains, signs, small) | joined(small, signs, pools | chains)


@settings(max_examples=120)
@given(bounded | st.sampled_from(["d66", "d%", "d66ro<14>=40"]))
def test_odds_equal_the_count_of_every_way_the_roller_can_go(text):
    [what] = parse(text)

    def rolled(dice):
        try:
            return roll(what, dice)[0].total
        except Refusal as refusal:
            return str(refusal)

    counted = exact_odds(rolled)
    if any("divide by zero" in str(result) for result in counted):
        with pytest.raises(ZeroDivisionError):
            odds(what)
    else:
        assert chances(what) == counted


@settings(max_examples=30)
@given(joined(["2d4", "3d6"], ["!", "r1", "r1!", "ro<3!"], keeps, ["", ">=3", "<3", " =4"]))
def test_odds_of_open_ended_rolls_match_a_sample(text):
    [what] = parse(text)
    dice, size = SeededDice(text), 1_000
    sample = Counter(roll(what, dice)[0].total for _ in range(size))
    expected = chances(what)
    assert set(sample) <= set(expected)
    gap = 0
    for result, chance in expected.items():
        gap += sample[result] / size - chance
        assert abs(gap) < 1.95 / sqrt(size)  # Kolmogorov–Smirnov, at one in a thousand.
