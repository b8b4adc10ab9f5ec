"""Attacks and runes on the field."""

from fractions import Fraction

import pytest

from rules.core import Refusal
from tests.rules.ruinquest.helpers import MISS, Skirmish, only

SLAY = (2, 5, 6)
"""A hit for two wounds."""
BYSTANDER = {"A1": "5"}


def test_each_target_is_picked_as_its_blow_comes_up():
    foes = {"E8": "5", "F8": "5", "G8": "5"}
    skirmish = Skirmish({"F7": "RF 10, two weapons"}, foes)
    skirmish.do("1: attack 2 split", *SLAY)
    assert skirmish.asked == "aiming"
    assert skirmish.preview("aim 3").odds("hit") == Fraction(1, 2)
    with pytest.raises(Refusal, match="is slain"):
        skirmish.do("aim 2")
    assert [event.target for event in skirmish.do("aim 4", *SLAY, MISS)] == [4, 3]


def test_nerve_is_tested_once_and_fear_lasts_the_activation():
    skirmish = Skirmish({"F7": "RF 6, two weapons"}, {"E8": "fearsome", "F8": "5"})
    nerve, first = skirmish.do("1: attack 2", 7, MISS)
    (second,) = skirmish.do("aim 3", MISS)
    assert (nerve.test.passed, first.blow.need, second.blow.need) == (False, 4, 1)
    skirmish.do("end turn", 6, 1)
    assert skirmish.preview("1: attack 3").attack.target_number(6) == 6


def test_disease_lasts_and_comes_only_with_a_melee_wound():
    skirmish = Skirmish(
        {"F7": "causes disease", "A7": "causes disease, bow"}, {"F8": "RF 6, 9 wounds"}
    )
    skirmish.do("2: shoot 3", *SLAY)
    assert not skirmish[3].diseased
    skirmish.do("1: attack 3", *SLAY)
    assert only("struck", skirmish.do("3: attack 1", MISS, 6, 1)).blow.need == 5


def test_the_red_moon_lasts_one_round_and_comes_once():
    skirmish = Skirmish({"F7": "Lunar initiate", "G7": "6"}, {"F8": "5"}, moon=True)
    assert [skirmish.preview(f"{n}: attack 3").attack.red_moon for n in (1, 2)] == [True, False]
    skirmish.do("end turn")
    skirmish.do("end turn", 6, 1)
    assert not skirmish.preview("1: attack 3").attack.red_moon


def test_death_removes_a_lesser_undead_outright():
    skirmish = Skirmish({"F7": "RF 8, Death rune"}, {"F8": "undead, RF 7", "G8": "undead, RF 8"})
    with pytest.raises(Refusal, match="undead of lower RF"):
        skirmish.do("1: death banish 3")
    skirmish.do("1: death banish 2")
    assert skirmish[2].fate == "slain"


def test_an_attack_whose_target_a_rune_has_slain_finds_another():
    skirmish = Skirmish({"F7": "Thunder rune"}, {"F8": "iron armour", "G8": "5"})
    assert only("struck", skirmish.do("1: thunder 2; attack 2", 5, MISS)).target == 3


def test_a_storm_shakes_chaos_until_it_has_acted():
    foes = {"F8": "broo, fearsome", "H7": "broo, fearless", "D7": "5", "A14": "broo"}
    skirmish = Skirmish({"F7": "Wind rune"}, foes)
    tests = [e for e in skirmish.do("1: wind scare", 6) if e.kind == "nerve_tried"]
    assert [(test.figure, test.test is None) for test in tests] == [(2, False), (3, True)]
    assert only("struck", skirmish.do("2: attack 1", MISS)).blow.need == 3
    assert not skirmish[2].shaken


def test_a_light_rune_lasts_through_the_next_round_and_the_latest_wins():
    skirmish = Skirmish({"F7": "Darkness rune"}, {"F8": "Light rune"}, light="overcast")
    assert skirmish.preview("1: darkness; attack 2").attack.darkness
    skirmish.do("1: darkness")
    skirmish.do("end turn", 6, 1)
    skirmish.do("end turn")
    assert skirmish.battle.light == "darkness"
    skirmish.do("2: light", 6, 1)
    skirmish.do("end turn")
    assert skirmish.battle.light == "sunlight"
    assert only("light_changed", skirmish.do("end turn", 6, 1)).light == "overcast"


def test_a_wild_effect_with_no_use_is_lost_and_one_can_be_let_go():
    skirmish = Skirmish({"F1": "Moon rune", "A1": "Chaos rune"}, {"F16": "5"})
    assert only("rune_lost", skirmish.do("1: moon", 1)).rune == "Death"
    skirmish.do("2: chaos", 4)
    skirmish.do("let go")
    assert (skirmish.battle.light, skirmish[2].runes) == ("overcast", ())


def test_save_ignores_a_wound_that_would_not_slay_and_never_spends_nothing():
    skirmish = Skirmish(
        {"F7": "5", "G7": "5"}, {"F8": "3 wounds, Thunder rune, Darkness rune"} | {"L16": "5"}
    )
    skirmish.do("1: attack 3", *SLAY)
    assert skirmish.do("runes never 3", side=1)[0].orders == "never"
    skirmish.do("2: attack 3", *SLAY)
    assert (skirmish[3].fate, len(skirmish[3].runes)) == ("slain", 2)


def test_save_spends_the_least_missed_rune_and_the_reroll_stands():
    skirmish = Skirmish({"F7": "5"}, {"F8": "Thunder rune, Darkness rune"})
    skirmish.do("1: attack 2", *SLAY, 5)
    assert (skirmish[2].fate, skirmish[2].runes) == ("slain", ("Thunder",))


def asking():
    skirmish = Skirmish({"F7": "Death rune, Storm rune"}, {"F8": "bare head, Thunder rune"})
    for side in 0, 1:
        skirmish.do("runes ask", side=side)
    return skirmish


def test_ask_stops_at_each_die_with_the_roller_first_and_no_die_is_rerolled_twice():
    skirmish = asking()

    def question():
        asked = skirmish.battle.asked
        return asked.figure, asked.roll.purpose, asked.face

    assert skirmish.do("1: attack 2", 8) == []
    assert question() == (1, "hit", 8)
    assert skirmish.preview("reroll").odds("better") == Fraction(1, 2)
    skirmish.do("reroll storm", 3, 9)
    assert question() == (2, "location", 9)
    skirmish.do("keep", 3)
    assert question() == (1, "damage", 3)
    skirmish.do("keep")
    assert question() == (2, "damage", 3)
    blow = only("struck", skirmish.do("reroll", 1)).blow
    assert (blow.die.face, blow.die.reroll.rune, blow.landing.location, blow.wounds) == (
        3,
        "Storm",
        "head",
        0,
    )
    assert (skirmish[1].runes, skirmish[2].runes) == (("Death",), ())


def test_changing_orders_in_the_middle_of_a_blow_changes_no_die():
    skirmish = asking()
    skirmish.do("1: attack 2", 3)
    skirmish.do("keep", 1)
    for side in 0, 1:
        skirmish.do("runes never", side=side)
    blow = only("struck", skirmish.do("keep", 3)).blow
    assert (blow.die.face, blow.landing.die.face, blow.wounds) == (3, 1, 1)


def test_a_leader_who_is_behind_may_reroll_the_initiative():
    skirmish = asking()
    skirmish.do("end turn")
    skirmish.do("end turn", 5, 2)
    assert (skirmish.battle.asked.figure, skirmish.battle.asked.better_faces) == (2, 2)
    skirmish.do("reroll", 6)
    assert skirmish.battle.asked.figure == 1
    assert only("round_began", skirmish.do("keep")).roll.first == 1


def test_a_jump_whose_rune_went_on_a_reroll_is_dropped_with_what_followed():
    skirmish = Skirmish({"F7": "Draconic rune"} | BYSTANDER, {"F8": "5", "L4": "5"})
    events = skirmish.do("1: to F4; jump K4; attack 4", *SLAY, 1)
    assert [event.kind for event in events] == ["struck", "moved"]
    assert skirmish[1].acted
