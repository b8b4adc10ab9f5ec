"""Orders that outgrow a button's id, and the words that buttons and autocomplete leave behind."""

import pytest

from cogs.free_form.presenter import PRESENTER
from rules.free_form.actions import Ready
from rules.free_form.forces.ready_made import READY_MADE, ready_made
from rules.free_form.typed import read_action, write_action
from tests.cogs.free_form.helpers import Phone
from tests.rules.free_form.helpers import do, mustered, refused, set_out, skirmish


def test_menus_build_an_order_of_four_parts():
    places = [(20, 20), (21, 20), (22, 20), (23, 20), (20, 30)]
    battle = set_out("4 Grot, small, gun 12", "Ork, large", *places)
    phone = Phone(battle).tap("Other order", "Grot 1-4", "All, with", "Grot 1", "Grot 2", "Grot 3")
    phone.tap(*["Compass", "SSE", '2"'] * 4, *["Shoot", "Other terms", "5+", "Damage −1", "2"] * 4)
    before = battle.model_copy()
    played = phone.tap("Back", "2 dice", "Confirm").played
    assert write_action(played, before) == "1-4: sse 2; shoot 5 need 5 mod -1 dice 2"


def test_menus_place_twenty_models_one_by_one():
    battle = mustered("20 Grot, small", "20 Imp, small")
    do(battle, Ready(), seat=0)
    do(battle, Ready(), 6, 1, seat=1)
    phone = Phone(battle).tap("Place them")
    for number in range(1, 21):
        phone.tap("Single", f"Grot {number}", f"Column {'ABCDEFGHIJ'[number % 10]}")
        phone.tap(phone.card.controls[number // 11].label)
    placements = phone.tap("Done", "Confirm").played.placements
    assert [placement.models for placement in placements] == [(n,) for n in range(1, 21)]


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("3: toward 5, shoot 5", "3: toward 5; shoot 5"),
        ("3: toward 5 · shoot 5", "3: toward 5; shoot 5"),
        ("Grot 1-2: advance on Ork 4 and then charge 4", "1-2: toward 4; charge 4"),
        ('3: try "left · right, run"', '3: try "left · right, run"'),
        ("3: try to duck and run", '3: try "to duck and run"'),
        ("3: s 1 · move S; shoot 5", "3: s 1; shoot 5"),
    ],
)
def test_nothing_typed_is_cut_off(typed, means):
    (move,) = PRESENTER.typed(Phone(skirmish()).desk, typed, preview=False).moves
    assert move == (0, read_action(means, skirmish(), 0))


def test_a_shot_that_moves_first_says_so():
    battle = set_out("Grot, small, gun 12", "Ork, large", (20, 10), (20, 26))
    labels = [one.label for one in PRESENTER.suggestions(Phone(battle).scene, 0)]
    assert "Grot 1: move, shoot Ork 2, 3% Down" in labels


def test_each_proposal_gets_the_answer_that_names_it():
    battle = skirmish()
    do(battle, "1: shoot 4 need 3; 2: shoot 4 need 2")
    first, second = read_action("2: accept; counter need 5", battle, 1).counters
    assert (first.need, second) == (5, None)
    refused(battle, "1: counter need 5; 1: accept", "second answer")


def test_a_goal_that_can_no_longer_be_met_is_not_shown():
    places = [(20, 20), (20, 30), (24, 30)]
    battle = set_out("Grot, small", "2 Ork, large", *places, aims=("drag 2 off north; slay 3", ""))
    battle.remove(2, "down")
    assert "-# To win: slay Ork 3" in PRESENTER.situation(Phone(battle).scene)


@pytest.mark.parametrize("name", READY_MADE)
def test_ready_made_forces_spend_a_high_limit(name):
    assert all(0 <= limit - ready_made(name, limit).points <= 2 for limit in (64, 100, 150))
