from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Refusal
from rules.ruinquest.notation import attacks as attack_words
from rules.ruinquest.notation import figures as figure_words
from rules.ruinquest.notation.attacks import read_attack, write_attack
from rules.ruinquest.notation.figures import read_figure, write_figure
from rules.ruinquest.skirmish.options import Options, lay_out, read_patches
from tests.rules.ruinquest.helpers import attacks, figures


@settings(max_examples=60)
@given(figures)
def test_a_figure_reads_back(figure):
    assert read_figure(", ".join(write_figure(figure)), figure.name, equipped=False) == figure


@settings(max_examples=40)
@given(attacks, st.integers(1, 20))
def test_an_attack_reads_back(attack, times):
    assert read_attack(", ".join(write_attack(attack, times))) == (attack, times)


def test_untidy_words_mean_the_same():
    clean = read_figure("Humakt runelord, RF 12, iron weapon, leather armour, bronze head, dodge")
    assert (
        read_figure(
            " a HUMAKTI Rune Lord  rf:１２ with iron;bronze helmet and Leather Armor. Dodge"
        )
        == clean
    )
    assert read_attack("ＲＦ6 −1 x3") == read_attack("RF 6, -1 TN, 3 times")


_WORDS = f"{figure_words.EXAMPLE} {attack_words.EXAMPLE} 0 9999 +99 duck geas no x ٣ é".split()


@settings(max_examples=150)
@given(st.lists(st.sampled_from(_WORDS), max_size=7).map(" ".join) | st.text(max_size=12))
def test_any_text_is_read_or_refused(text):
    for read in (read_figure, read_attack, lambda it: lay_out(Options(patches=read_patches(it)))):
        with suppress(Refusal):
            assert read(text)


@pytest.mark.parametrize(
    ("read", "text", "reason"),
    [
        (read_figure, "RF 6, sheild, dodge", "cannot read “sheild”"),
        (read_figure, "RF 21", "from 1 to 20, not 21"),
        (read_figure, "11 wounds", "from 1 to 10"),
        (read_figure, "5 Death runes", "4 runes at most"),
        (read_figure, "+10 damage", "from 1 to 9"),
        (read_figure, "+9 damage, +9 damage", "from 1 to 9"),
        (read_figure, "Lunar broo", "one people"),
        (read_figure, "RF 6, RF 7", "RF twice"),
        (read_attack, "RF 6, 2 shields", "RF twice"),
        (read_attack, "iron weapon", "RuneFight"),
        (read_attack, "RF 9, split", "takes RF 10"),
        (read_attack, "RF 6, 21 times", "from 1 to 20"),
        (read_patches, "C5 rock", "cannot read “c5”"),
        (read_patches, "rock C5, water", "which squares are water"),
    ],
)
def test_refusals_name_the_cause(read, text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)
