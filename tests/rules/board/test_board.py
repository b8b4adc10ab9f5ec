from fractions import Fraction
from random import Random

import pytest

from rules.board import (
    COMPASS,
    LARGE_BLAST,
    SMALL_BLAST,
    Base,
    Board,
    Contact,
    KeepRange,
    Point,
    dist,
    first_within,
    gap,
    heading,
    inches,
    read_move,
    step,
    touching,
    walk,
)


def base(number, x, y, side=None, radius=500):
    return Base(number, Point(x, y), radius, number if side is None else side)


def field(*bases):
    return Board(48000, 3000, bases)


def ordered(board, phrase):
    return walk(board, board[1], read_move(phrase, dict.fromkeys(board.bases, "")), 6000).at


def test_example_1_and_2_a_move_stops_an_inch_short_of_an_enemy():
    board = field(base(1, 10000, 10000), base(2, 13000, 14000))
    assert (dist(board[1].at, board[2].at), gap(board[1], board[2])) == (5000, 4000)
    assert ordered(board, "toward 2") == (11800, 12400)


@pytest.mark.parametrize(
    ("start", "phrase", "end"),
    [
        ((10000, 10000), "ne 6", (14242, 5758)),
        ((2000, 9000), "nw 6", (500, 7500)),
        ((10000, 10000), "hold", (10000, 10000)),
        ((23000, 24000), "to centre", (24000, 24000)),
        ((24000, 24000), "to centre", (24000, 24000)),
        ((500, 500), "n", (500, 500)),
    ],
)
def test_examples_3_and_4_and_other_lone_moves(start, phrase, end):
    assert ordered(field(base(1, *start)), phrase) == end


def test_example_5_heading_for_a_square():
    assert ordered(Board(18000, 2000, [base(1, 3000, 1000)]), "to E5") == (6600, 5800)


def test_examples_6_and_7_charges():
    charger, target = base(1, 4000, 9000), base(2, 9000, 9000)
    assert field(charger, target).contact(charger, target) == ((8000, 9000), 4000)
    crowded = field(charger, target, base(3, 8000, 9000)).contact(charger, target)
    assert (crowded, crowded.need) == (((8617, 9924), 4708), 5)


def test_example_8_a_bare_touch_is_not_covered():
    board = field(base(1, 10999, 9000), base(2, 9000, 11000))
    assert [b.number for b in board.covered(Point(9000, 9000), SMALL_BLAST)] == [1]
    assert len(board.covered(Point(9000, 9000), LARGE_BLAST)) == 2


@pytest.mark.parametrize(
    ("cost", "odds"), [(2, "1"), (4, "11/12"), (6, "13/18"), (7, "7/12"), (9, "5/18"), (12, "1/36")]
)
def test_the_chance_that_two_dice_cover_a_cost(cost, odds):
    assert Contact(Point(0, 0), cost * 1000).odds == Fraction(odds)


def test_a_cornered_target_cannot_be_reached():
    board = field(base(1, 9000, 9000), base(2, 500, 500), base(3, 1500, 500), base(4, 500, 1500))
    assert board.contact(board[1], board[2]) is None


def test_a_push_goes_straight_out_or_round_the_wall():
    pusher = base(1, 9000, 3000)
    assert field().push(base(2, 9500, 3000), pusher, COMPASS["n"]) == (11000, 3000)
    assert field().push(base(2, 9000, 3000), pusher, COMPASS["s"]) == (9000, 5000)
    assert field().push(base(2, 9000, 500), base(1, 9000, 600), COMPASS["n"]) == (11000, 600)


def test_placing_tries_the_nearest_points_north_first():
    board, newcomer = field(base(1, 9000, 9000, side=0)), base(2, 0, 0, side=0)
    assert board.place_near(newcomer, Point(9000, 9000)) == (9000, 8000)
    assert board.place_near(newcomer, Point(9000, 9000), lambda at: at.y >= 9000) == (8000, 9000)
    assert Board(4000, 2000).place_near(newcomer, Point(0, 0), lambda at: False) is None


def test_gaps_are_shown_rounded_up():
    assert [inches(units) for units in (6000, 6001, 0)] == ['6.0"', '6.1"', '0.0"']


def crowd(random):
    board = Board(9000, 3000)
    for number in range(1, 8):
        radius = random.choice([200, 400, 500, 800])
        x, y = (random.randint(radius, 9000 - radius) for _ in "xy")
        if board.is_free(new := base(number, x, y, number % 2, radius)):
            board = board.with_base(new)
    return board


@pytest.mark.parametrize("seed", range(60))
def test_the_quick_searches_agree_with_trying_every_length(seed):
    random = Random(seed)
    board = crowd(random)
    mover, other = list(board)[:2]
    odd = Point(random.randint(-9, 9), random.randint(-9, 9))
    way = random.choice([odd, mover.at.to(other.at), random.choice(list(COMPASS.values()))])
    line = [step(mover.at, way, length) for length in range(3001)]
    legal = (at for at in line[:0:-1] if board.is_legal(mover.placed(at)))
    assert board.move(mover, way, 3000) == next(legal, mover.at)

    near = (length for length, at in enumerate(line) if dist(at, other.at) < 2500)
    assert first_within(mover.at, way, 3000, other.at, 2500) == next(near, None)

    wanted = random.randint(0, 6000)
    way, length = heading(board, mover, KeepRange(model=other.number, gap=wanted), 3000)
    sign = 1 if gap(mover, other) > wanted else -1
    gaps = (gap(mover.placed(step(mover.at, way, n)), other) for n in range(3000))
    assert length == next((n for n, g in enumerate(gaps) if sign * g <= sign * wanted), 3000)

    if contact := board.contact(mover, other):
        assert touching(mover.placed(contact.at), other)
        assert board.is_free(mover.placed(contact.at))
