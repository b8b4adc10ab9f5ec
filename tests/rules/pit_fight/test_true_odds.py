"""The forecast beside every possible throw of the dice, where blasts make the two differ most."""

from fractions import Fraction

import pytest

from rules.core import Refusal, exact_odds
from rules.pit_fight import GAME
from rules.pit_fight.play import activation
from rules.pit_fight.play.pit import Pit
from tests.rules.pit_fight.helpers import (
    BALL,
    BASHA,
    BLASTA,
    BOMB,
    BOMB_SQUIG,
    CHOPPA,
    PSYCHIC,
    SHELL,
    SIX,
    SLUGGA,
    SQUIG,
    pit,
    typed,
)


def ahead(state, text):
    return GAME.preview(GAME.view(state, 0), typed(state, text))


def test_charging_a_cannon_shell_counts_its_death_blast():
    (charge,) = ahead(pit({CHOPPA: (2, 2)}, {SHELL: (5, 2)}), "5: charge 16").charges
    assert charge.odds("struck") == Fraction(2, 3)


def test_arriving_allows_for_overwatch():
    (charge,) = ahead(pit({CHOPPA: (2, 2)}, {BLASTA: (5, 2)}), "5: charge 3").charges
    assert (charge.odds("charge"), charge.odds("arrive")) == (1, Fraction(1, 2))


@pytest.mark.parametrize(
    ("own", "enemies", "order"),
    [
        ({SLUGGA: (2, 2)}, {SHELL: (4.1, 2), BOMB_SQUIG: (5.5, 2)}, "19: shoot 6"),
        ({BOMB: (2, 2)}, {BOMB_SQUIG: (3.4, 2)}, "8: bomb 6"),
        ({PSYCHIC: (2, 2)}, {SHELL: (4.1, 2)}, "15: zap 16"),
        ({SIX: (2, 2)}, {SHELL: (4.1, 2), BASHA: (2, 7)}, "10: shoot 16, 18 x2"),
        ({BOMB: (2, 2)}, {CHOPPA: (3, 2)}, "8: fight"),
        ({BALL: (2, 2)}, {SHELL: (9, 2)}, "12: swing e"),
    ],
)
def test_the_chance_of_dying_is_that_of_playing_it_out(own, enemies, order):
    state, (me,) = pit(own, enemies), own
    action, saved = typed(state, order), GAME.formats.state.dump_json(state)

    def dies(dice):
        played = Pit(GAME.formats.state.validate_json(saved), dice)
        (activation.whirl if "swing" in order else activation.obey)(played, 0, action)
        return played.state.fighters[me].at is None

    forecast = ahead(state, order)
    assert forecast.odds("backfire") + forecast.odds("struck") == exact_odds(dies)[True]


def brawl():
    own = {SQUIG: (2, 2), BOMB: (2, 9), SLUGGA: (2, 12), BALL: (2, 15), SIX: (4, 12)}
    return pit(own, {CHOPPA: (3, 2), BASHA: (2, 3), BLASTA: (6, 10)})


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("8: bomb 3", "8: shoot 3"),
        ("Stick bomb 8: throw the bomb at Blasta 3", "8: shoot 3"),
        ("19: shoot 3 with slugga", "19: shoot 3"),
        ("19: run to C3", "19: to C3"),
        ("19: advance on 3, shoot 3 and then charge 3", "19: toward 3; shoot 3; charge 3"),
        ("19: toward 3 · shoot 3", "19: toward 3; shoot 3"),
        ("1: fight 5", "1: hold"),
        ("12: swing at 3", "12: swing toward 3"),
    ],
)
def test_everyday_words_are_read(text, means):
    assert typed(brawl(), text) == typed(brawl(), means)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1: fight 18", "would strike Choppa 5"),
        ("1: fight 3", "not in contact with Blasta 3"),
        ("8: fight 99", "99 is not on the board"),
        ("8: fight", "not in contact"),
        ("19: reload", "is not empty"),
        ("8: reload", "no gun that reloads"),
        ("19: bomb 3", "nothing to bomb with"),
        ("19: shoot 3 with blasta", "has no “blasta”"),
        ("19: melee power", "no weapon"),
        ("19: toward 1 8", "more than one number"),
        ("10: shoot 3, 5", "more targets than shots"),
        ("12: swing e 4", "dice say how far"),
    ],
)
def test_words_that_would_not_be_obeyed_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        typed(brawl(), text)
