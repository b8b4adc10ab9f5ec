import pytest

from rules.core import ScriptedDice
from rules.pit_fight import GAME
from rules.pit_fight.actions import Concede
from rules.pit_fight.needs import quarry
from rules.pit_fight.state import LAST_ROUND
from tests.rules.pit_fight.helpers import (
    BALL,
    BASHA,
    BLASTA,
    BOMB,
    CHOPPA,
    PSYCHIC,
    SHOUTING,
    SLUGGA,
    SQUIG,
    dead,
    of_kind,
    pit,
    play,
    typed,
)


@pytest.mark.parametrize(
    ("attackers", "moved", "attacked", "expected"),
    [
        ((BASHA, CHOPPA), [], [], (BASHA, "attacked him")),
        ((SLUGGA, CHOPPA), [], [], (CHOPPA, "attacked him")),
        ((), [SQUIG], [CHOPPA], (BASHA, "idle")),
        ((), [SQUIG, BASHA], [SQUIG, CHOPPA], (CHOPPA, "half idle")),
        ((), [SQUIG, CHOPPA, BASHA], [SQUIG, CHOPPA, BASHA], (SQUIG, "nearest")),
    ],
)
def test_the_quarry_table(attackers, moved, attacked, expected):
    state = pit({SQUIG: (9, 6), CHOPPA: (9, 4)}, {BASHA: (9, 2)}, pitmaster=(9, 9))
    state.attackers = attackers
    for fighter in state.living():
        fighter.moved, fighter.attacked = fighter.number in moved, fighter.number in attacked
    chosen, reason = quarry(state, state.living()[:-1])
    assert (chosen.number, reason) == expected


def test_he_whips_a_bystander_when_his_quarry_is_out_of_reach():
    state = pit({SHOUTING: (0.5, 0.5)}, {CHOPPA: (14, 10)})
    play(state, "20: hold")
    events = play(state, "5: n 1", 3)
    assert (of_kind(events, "hunted")[0].quarry, dead(state)) == (SHOUTING, {CHOPPA})
    assert (state.result.how, state.result.winners) == ("last gang", (0,))


def test_a_last_gang_wins_before_he_acts_but_only_at_the_end_of_the_round():
    state = pit({BLASTA: (2, 2), SQUIG: (2, 9)}, {CHOPPA: (6, 2)})
    play(state, "3: shoot 5", 3)
    assert GAME.waiting_on(state) == (0,)
    assert not of_kind(play(state, "1: hold"), "hunted")
    assert state.result.winners == (0,)


def test_the_last_to_fall_wins_an_empty_pit():
    state = pit({PSYCHIC: (2, 2)}, {BALL: (6, 2)})
    play(state, "15: shoot 12", 2)
    play(state, "12: swing n x3", 2, 2, 2)
    assert (state.result.how, state.result.winners) == ("wipe-out", (1,))


def test_all_who_hit_him_in_the_last_step_share_the_win():
    state = pit({CHOPPA: (8, 9)}, {BASHA: (10, 9)}, pitmaster=(9, 9), hits=3)
    state.fighters[BASHA].acted = True
    play(state, "5: fight", 1, 1, 3, 4, 1)
    assert state.result.winners == (0, 1)


@pytest.mark.parametrize(("hits", "winners", "drawn"), [(1, (1,), ()), (0, (), (0, 1))])
def test_time(hits, winners, drawn):
    state = pit({CHOPPA: (0.5, 0.5)}, {BASHA: (0.5, 3)})
    state.round, state.gangs[1].hits = LAST_ROUND, hits
    play(state, "5: hold")
    play(state, "18: e 1")
    assert (state.result.how, state.result.winners, state.result.drawn) == ("time", winners, drawn)


def test_a_player_with_no_choice_is_not_asked():
    state = pit({CHOPPA: (2, 2), SQUIG: (2, 9)}, {BLASTA: (9, 2)})
    state.fighters[BLASTA].ammo = 0
    assert [e.to for e in of_kind(play(state, "5: hold"), "activated")] == ["hold", "reload"]
    assert GAME.waiting_on(state) == (0,)


def test_a_concession_sets_off_nothing_and_passes_the_turn():
    state = pit({6: (2, 2)}, {CHOPPA: (3, 2)}, {BASHA: (9, 9)})
    GAME.apply(state, 0, Concede(), ScriptedDice())
    assert (dead(state), GAME.waiting_on(state), GAME.leaving(GAME.view(state, 0))) == (
        {6},
        (1,),
        None,
    )
    GAME.apply(state, 2, Concede(), ScriptedDice())
    assert (state.result.how, state.result.winners) == ("concession", (1,))


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (BLASTA, "3: toward 5; shoot 5; charge 5"),
        (BOMB, "8: toward 5; charge 5"),
        (BALL, "12: swing toward 5"),
    ],
)
def test_a_missed_deadline_goes_for_a_rival_and_takes_no_needless_risk(model, expected):
    state = pit({model: (2, 2)}, {CHOPPA: (12, 2)}, pitmaster=(2, 6))
    assert GAME.default(GAME.view(state, 0)) == typed(state, expected)


def test_the_computer_takes_a_winning_shot_and_spares_its_friends():
    state = pit({BLASTA: (9, 3)}, {SHOUTING: (12, 3)}, pitmaster=(9, 9), hits=3)
    assert GAME.computer(GAME.view(state, 0)).shoot == (21,)
    state = pit({BOMB: (2, 2), SQUIG: (6, 2), CHOPPA: (8, 2)}, {SHOUTING: (7, 2)})
    state.fighters[SQUIG].acted = state.fighters[CHOPPA].acted = True
    assert GAME.computer(GAME.view(state, 0)).shoot == ()
