"""Initiative, morale and the ways to win."""

import pytest

from rules.core import Refusal, SeededDice
from rules.core.simulation import exhibition, play_out
from rules.ruinquest import GAME
from rules.ruinquest.skirmish.actions import Concede
from rules.ruinquest.skirmish.rounds import advantaged
from tests.rules.ruinquest.helpers import MISS, Skirmish, only

SLAY = (2, 5, 6)


def test_whole_sides_act_in_turn_and_each_figure_once():
    skirmish = Skirmish({"A1": "5", "B1": "5"}, {"L16": "5"})
    skirmish.do("2: hold")
    with pytest.raises(Refusal, match="Still to act: 1 "):
        skirmish.do("2: hold")
    with pytest.raises(Refusal, match="not your turn"):
        skirmish.do("3: hold", side=1)
    skirmish.do("1: hold")
    began = only("round_began", skirmish.do("3: hold", 4, 4, 1, 2))
    assert (began.round, len(began.roll.throws), GAME.waiting_on(skirmish.state)) == (2, 2, [1])


def test_ordering_another_figure_closes_an_open_activation():
    skirmish = Skirmish({"A1": "5", "B1": "5", "C1": "5"}, {"L16": "5"})
    skirmish.do("1: to A4; pause")
    with pytest.raises(Refusal, match="has moved"):
        skirmish.do("1: to A5")
    skirmish.do("2: hold")
    assert [fighter.number for fighter in skirmish.battle.to_act(0)] == [3]


@pytest.mark.parametrize(
    ("side", "options", "expected"),
    [
        ({"A1": "trollkin", "B1": "5"}, {"light": "darkness"}, False),
        ({"A1": "trollkin", "B1": "5", "C3": "duck"}, {"light": "darkness"}, True),
        ({"A1": "trollkin"}, {}, False),
        ({"C3": "duck"}, {}, True),
        ({"A1": "duck"}, {}, False),
        ({"A1": "5"}, {"advantaged": 0}, True),
    ],
)
def test_advantage(side, options, expected):
    battle = Skirmish(side, {"L16": "5"}, "water C3", **options).battle
    assert (advantaged(battle, 0), advantaged(battle, 1)) == (expected, False)


def losing_one(killer, *survivors, **options):
    others = {f"A{16 - n}": words for n, words in enumerate(survivors)}
    skirmish = Skirmish({"F7": killer}, {"F8": "rabble"} | others, **options)
    skirmish.do("1: attack 2", *SLAY)
    return skirmish


@pytest.mark.parametrize(
    "skirmish",
    [
        lambda: losing_one("5", "5", "5"),
        lambda: losing_one("5", "5", morale=False),
        lambda: losing_one("5", "fearless"),
        lambda: losing_one("undead", "Humakti"),
    ],
)
def test_no_morale_die(skirmish):
    assert only("round_began", skirmish().do("end turn", 6, 1)).round == 2


def test_morale_is_tested_only_in_a_round_with_a_death():
    skirmish = losing_one("5", "Humakti")
    assert only("nerve_tried", skirmish.do("end turn", 5, 6, 1)).test.passed
    skirmish.do("end turn")
    assert [event.kind for event in skirmish.do("end turn", 6, 1)] == ["held", "round_began"]


def test_a_leader_who_has_fled_steadies_nobody():
    skirmish = losing_one("5", "rabble", "runelord", "5")
    skirmish[5].fate = "fled"
    skirmish.do("end turn", 10, 4)
    ending = GAME.outcome(skirmish.state)
    assert (ending.winners, ending.by, ending.scores) == ((0,), "rout", (2, 0))


def test_both_sides_fleeing_together_is_a_draw():
    skirmish = Skirmish({"F7": "5", "A1": "5"}, {"F8": "5", "B2": "5"})
    skirmish.do("1: attack 3", *SLAY)
    skirmish.do("end turn")
    skirmish.do("4: attack 2", *SLAY, 10, 10)
    assert GAME.outcome(skirmish.state).winners == ()


@pytest.mark.parametrize(("blow", "winners"), [((MISS,), ()), ((2, 5, 3), (0,))])
def test_the_round_limit_goes_by_the_share_of_wounds_kept(blow, winners):
    skirmish = Skirmish({"F7": "rabble"}, {"F8": "9 wounds"}, rounds=1)
    skirmish.do("1: attack 2", *blow)
    skirmish.do("end turn")
    ending = GAME.outcome(skirmish.state)
    assert (ending.winners, ending.by) == (winners, "round limit")


def test_a_side_may_concede_out_of_turn():
    skirmish = Skirmish({"F7": "5"}, {"F8": "5"})
    skirmish.do(Concede(), side=1)
    assert (GAME.outcome(skirmish.state).winners, GAME.waiting_on(skirmish.state)) == ((0,), [])


def test_the_computer_takes_a_backstab_on_the_weakest():
    skirmish = Skirmish({"F4": "5", "F9": "5"}, {"F8": "1 wound", "C4": "9 wounds"})
    order = GAME.computer(GAME.view(skirmish.state, 0))
    seen = GAME.preview(GAME.view(skirmish.state, 0), order)
    assert (order.figure, seen.target, seen.attack.backstab) == (1, 3, True)


def test_computers_walled_apart_still_finish():
    skirmish = Skirmish({"F1": "bow"}, {"F16": "5"}, "rock A8-L8", rounds=4)
    assert GAME.outcome(play_out(GAME, skirmish.state, SeededDice(1))).by == "round limit"


def test_simulation_reports_wins_by_people():
    state = exhibition(GAME, SeededDice(1))
    wins = {name: won for name, won in GAME.figures(state) if name.startswith("wins as")}
    winner = state.battle.band(GAME.outcome(state).winners[0])[0].figure.people
    assert (len(wins), sum(wins.values()), wins[f"wins as {winner}"]) == (2, 1, 1)
