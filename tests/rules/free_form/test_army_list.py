import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Refusal
from rules.free_form.army_list import check_list

CHAOS = """Emperor's Children
Lucius 165pts
Daemon Prince 205pts
6 Noise Marines 170pts
6 Noise Marines 170pts
6 Noise Marines 170pts
6 Terminators, 2 with fists 264pts
6 Terminators, 2 with fists 264pts
Defiler 170pts
3 Obliterators 210pts
3 Obliterators 210pts
1998pts"""
BAD = "Rhino (35pts)\nSquad 170 pts\nTotal: 200pts"


def entries(text):
    return [(entry.name, entry.cost) for entry in check_list(text).entries]


def test_example_8_a_list_that_adds_up():
    check = check_list(CHAOS, 2000)
    assert (len(check.entries), check.points, check.stated, check.spare) == (10, 1998, 1998, 2)
    assert check.ignored == [1]
    assert check_list(CHAOS, 1850).spare == -148
    assert check_list(CHAOS, 1998).spare == 0


def test_example_9_the_sum_decides_and_an_unreadable_line_stops_the_verdict():
    check = check_list(BAD, 200)
    assert (check.points, check.stated, check.spare) == (205, 200, -5)
    check = check_list(BAD + "\nScout 12.5pts", 200)
    assert [line.line for line in check.unreadable] == [4]
    assert check.spare is None


def test_there_is_no_verdict_without_a_limit_or_an_entry():
    assert check_list(BAD).spare is None
    assert check_list("Total 100pts", 200).spare is None
    assert check_list("", 200).spare is None


def test_the_last_stated_total_is_used():
    check = check_list("Rhino 35pts\nTOTAL = 30 points\nGrand total: 35 pts.")
    assert ([total.line for total in check.totals], check.stated) == ([2, 3], 35)


@pytest.mark.parametrize(
    "line",
    [
        "Rhino 1,035pts",
        "- **Rhino**: 1035 PTS.",
        "• `Rhino` [1035 points]",
        "\ufeff*\u00a0Rhino\u00a0=\u00a01035\u202fpt \r\n",
        "Rhino – 1035pts",
        "Rhino—1035pts",
        "Rhino...\t1035pts\u200b",
        "Rhino （１０３５pts）",
    ],
)
def test_untidy_lines_read_like_clean_ones(line):
    assert entries(line) == [("Rhino", 1035)]


@pytest.mark.parametrize(
    "line",
    [
        "Scout 12.5pts",
        "Scout 12,5 points",
        "Scout 12pts each",
        "Rhino 35pts, blade 5pts",
        "Discount -10pts",
        "Discount −10pts",
        "-10pts",
        "Titan 1234567pts",
        "Hoard 1" + ",000" * 1900 + "pts",
    ],
    ids=lambda line: line[:24],
)
def test_a_doubtful_price_is_unreadable(line):
    check = check_list(line, 100)
    assert (len(check.unreadable), check.entries, check.totals) == (1, [], [])


def test_a_subtotal_is_not_counted_and_what_may_be_one_stops_the_verdict():
    check = check_list("Rhino 35pts\nTroops subtotal 35pts", 50)
    assert (check.spare, [part.line for part in check.included]) == (15, [2])
    check = check_list("Rhino 35pts\nTotal for troops 35pts", 50)
    assert (check.spare, [entry.line for entry in check.likely_subtotals]) == (None, [2])


@pytest.mark.parametrize(
    ("text", "limit", "cause"),
    [
        ("a 1pt\n" * 201, 5, "201 lines"),
        ("x" * 8001, 5, "8001 characters"),
        ("a 1pt", 0, "1 to 999999"),
        ("a 1pt", 1_000_000, "1 to 999999"),
    ],
    ids=["lines", "characters", "low", "high"],
)
def test_limits_are_refused_by_name(text, limit, cause):
    with pytest.raises(Refusal, match=cause):
        check_list(text, limit)


def test_the_largest_list_is_read_with_either_line_ending():
    line = "x" * 35 + " 1pt"
    assert check_list(f"{line}\n" * 200).points == check_list(f"{line}\r\n" * 200).points == 200


PRICED = re.compile(
    r"^(.*?)(?:^|[\s:=(\[-])(\d{1,3}(?:,\d{3})+|\d{1,6})\s*(?:pts?|points?)[.)\]]?$", re.IGNORECASE
)
PIECES = ["Orc", " ", ":", "(", ")", "-", ".", ",", "1", "250", "pts", "Points"]


@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=6), st.sampled_from(["", "5pts", " 20 pt)"]))
def test_whatever_is_priced_matches_the_plain_pattern(pieces, ending):
    line = "x" + "".join(pieces) + ending
    check, match = check_list(line), PRICED.match(line.strip())
    if not check.unreadable:
        assert [e.cost for e in check.entries] == (
            [int(match[2].replace(",", ""))] if match else []
        )
