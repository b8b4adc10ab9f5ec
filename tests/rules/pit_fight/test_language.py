import pytest

from rules.core import Refusal
from rules.pit_fight import GAME
from rules.pit_fight.language import phrase
from tests.rules.pit_fight.helpers import (
    BALL,
    BASHA,
    BLASTA,
    CHOPPA,
    NET,
    SHOOTA,
    SIX,
    SLUGGA,
    SQUIG,
    pit,
    play,
    typed,
)


@pytest.fixture
def state():
    mine = {SIX: (2, 2), BALL: (2, 5), BLASTA: (2, 8), SQUIG: (8, 3), SLUGGA: (2, 12), NET: (2, 15)}
    state = pit(mine, {CHOPPA: (8, 2), BASHA: (8, 5), SHOOTA: (9, 9)})
    state.fighters[SLUGGA].ammo = 0
    state.fighters[NET].acted = True
    state.fighters[SHOOTA].at = None
    return state


@pytest.mark.parametrize(
    ("clean", "untidy"),
    [
        (
            "10: toward 5 by 1.5; shoot 5, 18 x3; charge 5 or 18",
            [
                "Six shoota: Toward choppa by 1,5”; fire at 5 and Basha ×3; Charge 5 OR 18.",
                "10 toward 5 by 1.5, shoot 5 18x3 then charge 5,18",
                "#10:toward5 by 1.5\nshoot 5,18 x 3\ncharge 5 or 18;",
            ],
        ),
        ("12: swing ne x3", ["ball: Swing north-east ×3"]),
        ("12: swing toward 5", ["12 swing toward 5 x2"]),
        ("19: hold", ["19: reload", "19", "Slugga:"]),
    ],
)
def test_untidy_orders_read_as_the_clean_one(state, clean, untidy):
    order = typed(state, clean)
    assert phrase(GAME.view(state, 0), 0, order) == clean
    assert [typed(state, text) for text in untidy] == [order] * len(untidy)


def test_every_choice_reads_back_from_its_phrase(state):
    view = GAME.view(state, 0)
    orders = GAME.choices(view)
    assert [typed(state, phrase(view, 0, order)) for order in orders] == orders


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("toward 5", "Say which model"),
        ("5: hold", "not in your gang"),
        ("11: hold", "has acted"),
        ("10: shoot 13", "not on the board"),
        ("10: shoot 3", "your own gang"),
        ("10: e 7", '6" at most'),
        ("10: w 1.5; shoot 5", 'would be 6.5"'),
        ("10: charge 21", 'A charge reaches 12"'),
        ("10: shoot 5 x7", "from 1 to 6"),
        ("10: shoot 5 x0", "from 1 to 6"),
        ("3: e; shoot 18 x2", "Only a Six shoota"),
        ("10: shoot 5; e 2", "out of place"),
        ("10: charge 5; shoot 5", "out of place"),
        ("10: shoot 5; chrage 5", "cannot read"),
        ("10: swing e", "Only a Ball"),
        ("12: e 2", "only swing or hold"),
        ("12: swing", "needs a direction"),
        ("12: swing e x4", "two dice"),
        ("12: swing e; charge 5", "whole order"),
        ("1: away 5", "can only fight"),
        ("19: e", "must reload"),
        ("10: target 3", "not an enemy"),
        ("10: overwatch maybe", "Standing orders are"),
    ],
)
def test_a_wrong_order_is_refused_with_the_reason_and_changes_nothing(state, order, reason):
    before = state.model_dump_json()
    with pytest.raises(Refusal, match=reason):
        play(state, order)
    assert state.model_dump_json() == before


def test_only_standing_orders_may_be_given_out_of_turn_and_they_are_private(state):
    with pytest.raises(Refusal, match="not your turn"):
        play(state, "18: hold", seat=1)
    (told,) = play(state, "18: target 1", seat=1)
    assert told.audience == (1,)
    assert [len(GAME.view(state, seat).orders) for seat in (0, 1, None)] == [0, 1, 0]
