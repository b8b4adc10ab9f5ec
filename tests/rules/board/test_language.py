import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.board import Base, Board, Point, clauses, read_models, read_move, split_actor, walk
from rules.core import Refusal

NAMES = {1: "Snik", 2: "Snikkit", 3: "Zoë the Bold", 4: "Grot", 5: "Grot", 7: "R2", 21: "Pitmaster"}


@pytest.mark.parametrize(
    ("clean", "untidy"),
    [
        ("hold", ["Hold.", " STAY "]),
        ("toward 1", ["Toward Snik", "towards #1", "move toward1", "to snik", "toward 1 Snik"]),
        ("toward 21 by 4", ["toward the pitmaster by 4”", "toward pit by 4 in", "toward ２１ by4"]),
        ("toward 7", ["toward r2"]),
        ("away 3 by 2.5", ["Away from zoe by 2,5", "away\u00a03 by 2.500 inches"]),
        ("ne", ["North-East", "north east", "go northeast!", "north–east"]),
        ("nne 0.5", ["north-north-east .5", "NNE by 0,5''", "nne0.5"]),
        ("e 5", ["east 5", "E 5″", "e5in", "move 5 east", "5” to the east"]),
        ("to F7 by 3", ["To f7 by 3", "to F 7 by 3", "toward f-7 by 3"]),
        ("to A1", ["to a1"]),
        ("to centre", ["to the center", "toward middle"]),
        ("range 2 at 12", ["Range Snikkit at 12\u200b"]),
    ],
)
def test_untidy_phrases_read_as_the_clean_one_which_prints_back(clean, untidy):
    move = read_move(clean, NAMES)
    assert str(move) == clean
    assert [read_move(text, NAMES) for text in untidy] == [move] * len(untidy)


@pytest.mark.parametrize(
    ("phrase", "reason"),
    [
        ("E5", "Say to E5 for the square, or e 5"),
        ("F7", "Say to F7"),
        ("toward grot", "could be model 4 or 5"),
        ("toward 9", "9 is not on the board"),
        ("toward 2", "2 is not on the board"),
        ("toward 1", "itself"),
        ("toward Bob", "No model"),
        ("toward 4 quickly", "“quickly” after model 4"),
        ("away", "Say which model"),
        ("n -2", "negative"),
        ("n 6.001", '6" at most'),
        ("n 1.2345", "three decimals"),
        ("to J1", "A1 to I9"),
        ("to A0", "off the board"),
        ("range 3", "how far"),
        ("dance", "cannot read"),
    ],
)
def test_a_wrong_phrase_is_refused_with_the_reason(phrase, reason):
    board = Board(18000, 2000, [Base(1, Point(900, 900), 500, 0)])
    with pytest.raises(Refusal, match=reason):
        walk(board, board[1], read_move(phrase, NAMES), 6000)


def test_clauses_split_outside_quotes_and_inch_marks_are_not_quotes():
    actor, rest = split_actor('1-4 : n 2”;; Try “Leap; then: Duck”; run e 3".')
    assert (actor, clauses(rest)) == ("1-4", ['n 2"', 'Try "Leap; then: Duck"', 'run e 3"'])
    assert split_actor('try "a: b"') == (None, 'try "a: b"')


def test_lists_of_models_keep_their_order():
    assert read_models("21, 4 – 7 and Snik, 2 3 21", NAMES) == [21, 4, 5, 7, 1, 2, 3]


WORDS = ["to", "toward", "away", "range", "at", "by", "ne", " ", "-", ".", ",", "3", "²", '"', "ß"]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=6).map(" ".join))
def test_any_text_is_read_or_refused(text):
    try:
        move = read_move(text, NAMES)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert read_move(str(move), NAMES) == move
