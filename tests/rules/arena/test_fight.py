import pytest

from rules.arena import GAME
from rules.arena.blows import to_strike
from rules.arena.odds import next_fight
from tests.rules.arena.helpers import arena, blows, duel, favour, instruct, of_kind, play, wounds

FAR = ("man jester", 40, 40)


@pytest.mark.parametrize(
    ("own", "theirs", "need"), [(4, 3, 3), (3, 3, 4), (2, 4, 4), (1, 2, 4), (1, 3, 5)]
)
def test_the_number_needed_in_melee(own, theirs, need):
    assert to_strike(own, theirs) == need


@pytest.mark.parametrize(
    ("own", "foe", "gap", "expected"),
    [
        ("man monk sword shield", "man monk", 0, {"dice": 1}),
        ("man monk pistol pistol", "man monk", 0, {"dice": 2}),
        ("man monk hook sword", "man monk", 0, {"dice": 1}),
        ("demon monk sword blade", "man monk", 3, {"dice": 4, "shred": True}),
        ("demon monk", "man monk net", 0, {"dice": 1}),
        ("man monk", "man monk net", 0, {"dice": 1}),
        ("man monk", "woman monk whip", 0, {"to_hit": 4}),
        ("man monk whip", "man monk", 0, {"to_hit": 3}),
        ("beast monk twohanded", "man monk shield", 0, {"to_wound": 2, "save": 4}),
        ("man monk", "construct monk shield", 0, {"to_wound": 5, "save": 3}),
        ("man monk hammer", "man monk sword", 0, {"parried": False, "concussive": True}),
        ("demon monk flail", "man monk sword", 0, {"parried": False, "rerolls": 1}),
        ("demon savage flail", "man monk", 3, {"rerolls": 3}),
        ("demon savage", "man monk", 0, {"rerolls": 0}),
    ],
)
def test_what_gear_does_in_melee(own, foe, gap, expected):
    sand = duel(own, foe, gap).arena
    blow = next(s.blow for s in next_fight(sand, *sand.gladiators) if s.fighter.number == 1)
    assert {field: getattr(blow, field) for field in expected} == expected


def test_a_stalled_sawblade_makes_no_attacks_even_on_the_charge():
    state = duel("man jester saw", "woman jester net", gap=2)
    assert [blow.number for blow in blows(play(state, "charge 2", 1, 1, 1, 1))] == [2]


def test_a_sawblade_gets_no_charge_bonus():
    events = play(duel("man jester saw", "construct jester", gap=2), "charge 2", 1, 1, 2, *[1] * 4)
    assert len(blows(events)[0].hit.faces) == 3


def test_a_spear_strikes_first_only_while_fresh():
    state = duel("man jester", "man jester spear", gap=2)
    assert [b.initiative for b in blows(play(state, "charge 2", 1, 1, 1, 1, 1))] == [4, 3]
    assert [b.initiative for b in blows(play(state, "fight", 1, 1))] == [3, 3]


def test_a_hit_from_a_reroll_cannot_be_parried():
    state = duel("man savage", "construct jester sword", gap=2)
    struck = blows(play(state, "charge 2", 1, 1, 1, 1, 6, 6, 1, 1, 1))[0]
    assert (struck.hits, struck.parry) == (2, None)


def sandwich(left, middle, right):
    return arena((left, 10, 10), (middle, 11, 10), (right, 12, 10), FAR)


def test_parry_is_used_once_a_round_on_the_first_attacker_who_offers_a_hit():
    state = sandwich("man jester", "construct jester sword", "man jester")
    first, second, _ = blows(play(state, "fight", 6, 1, 6, 1, 1))
    assert (first.parry, first.hits, second.parry, second.hits) == (1, 0, None, 1)
    state.arena.active = 1
    first, second, _ = blows(play(state, "fight", 1, 6, 1, 1))
    assert (first.parry, second.parry) == (None, 1)


def test_the_slain_do_not_strike_later_in_the_round():
    state = arena(("demon jester", 10, 10), ("man jester", 11, 10), FAR)
    assert len(blows(play(state, "fight", 6, 6, 6, 6, 1, 1, 1))) == 1


def test_equal_initiative_can_slay_both_and_nobody_gets_the_bonus():
    state = duel("man savage", "man savage")
    for gladiator in state.arena.gladiators:
        gladiator.wounds = 1
    play(state, "fight", 6, 6, 1, 1, 6, 6, 1, 2)
    outcome = GAME.outcome(state)
    assert (outcome.scores, outcome.winners) == ((3, 3), (0, 1))


def test_hits_on_one_already_falling_score_and_roll_no_further():
    state = sandwich("man jester", "construct jester", "man jester")
    state.arena[2].wounds = 1
    play(state, "fight", 6, 6, 1, 6, 6)
    assert favour(state) == [5, 0, 1, 0]


def test_a_fight_takes_in_a_chain_of_contacts_and_no_other_fight():
    state = arena(*(("man jester", x, 10) for x in (12, 30, 10, 31, 11)))
    state.arena.active = 3
    assert [blow.number for blow in blows(play(state, "fight", 1, 1, 1))] == [3, 5, 1]


@pytest.mark.parametrize(
    ("hurt", "named", "struck"), [(0, None, 1), (3, None, 3), (3, 1, 1), (3, 4, 3)]
)
def test_the_melee_target_is_the_one_named_or_the_weakest_or_the_first(hurt, named, struck):
    state = sandwich("man savage", "construct savage", "man savage")
    if hurt:
        state.arena[hurt].wounds = 1
    instruct(state, 2, target=named)
    assert blows(play(state, "fight", 1, 1, 1))[-1].target == struck


def test_a_charger_strikes_whom_it_charged_and_engages_all_that_it_touches():
    state = arena(("man jester", 10, 10), ("man jester", 13, 11), ("man jester", 14, 10))
    state.arena[2].wounds = 1
    events = play(state, "charge 3", 6, 6, 1, 1, 1, 1)
    assert [(blow.number, blow.target) for blow in blows(events)] == [(1, 3), (2, 1), (3, 1)]


def test_blindness_lasts_through_the_victims_next_turn():
    state = duel("man monk", "man jester")
    play(state, "fight", 6, 1, 1, 4)
    assert [blow.hit.need for blow in blows(play(state, "fight", 1, 1))] == [5, 3]
    assert not state.arena[2].blinded


def test_blindness_caught_in_ones_own_turn_outlasts_it():
    state = duel("man jester", "man monk")
    state.arena[1].blinded = True
    play(state, "fight", 1, 6, 1, 4)
    assert state.arena[1].blinded


def test_overwatch_and_melee_hits_bring_one_blind_test():
    state = duel("construct savage", "man monk pistol", gap=2)
    events = play(state, "charge 2", 6, 1, 1, 1, 6, 1, 1, 1, 1, 1, 2)
    assert len(of_kind(events, "blind_test")) == 1
    assert not state.arena[1].blinded


def test_a_concussion_from_a_shot_ends_with_that_turns_fight_round():
    state = duel("man savage hammer", "man savage spear", gap=2)
    events = play(state, "shoot 2; charge 2", 6, 6, 1, 1, 1, *[1] * 6)
    assert blows(events)[-1].initiative == 1
    assert not state.arena[2].concussed


def test_a_concussion_with_no_fight_ends_with_the_victims_next_turn():
    state = duel("woman monster pistol", "man savage", gap=9)
    play(state, "shoot 2", 6, 6, 1)
    assert state.arena[2].concussed
    play(state, "hold")
    assert not state.arena[2].concussed


def test_a_new_wound_restarts_a_concussion():
    state = duel("man monster", "man savage")
    state.arena[2].concussed = True
    play(state, "fight", 6, 6, 1, 1)
    assert state.arena[2].concussed


def test_hammer_of_wrath_ignores_masks_and_parry_and_needs_the_jump_unspent():
    state = duel("bird monster", "construct savage sword", gap=2)
    wrath = blows(play(state, "charge 2", 1, 1, 6, 1, 1, 1, 1, 1))[0]
    assert (wrath.how, wrath.lost, wrath.concussed, wrath.parry) == ("wrath", 1, False, None)
    state = duel("bird monster", "construct jester", gap=2)
    assert blows(play(state, "jump hold; charge 2", 1, 1, 1, 1, 1))[0].how == "melee"


def test_a_jester_mends_only_at_the_end_of_its_own_turn():
    state = duel("man savage", "man jester", gap=20)
    state.arena[2].wounds = 1
    play(state, "hold")
    play(state, "hold", 4)
    assert wounds(state) == [2, 1]


@pytest.mark.parametrize(
    ("when", "active", "flees"),
    [("others", 1, False), ("others", 2, True), ("always", 1, True), ("never", 2, False)],
)
def test_when_a_demon_slips_away(when, active, flees):
    state = duel("demon jester", "man jester")
    state.arena.active = active
    instruct(state, 1, hit_and_run=when)
    play(state, "fight", 1, 1, 1, *[1, 1, 1, 1] * flees)
    assert state.arena[1].at == ((7000, 10000) if flees else (10000, 10000))


@pytest.mark.parametrize(
    ("x", "flee", "dice", "end"),
    [
        (10, "s", (4, 2, 2, 2), (10000, 30000)),
        (0.5, None, (4, 2, 2, 2), (6500, 24000)),
        (10, None, (5,), (10000, 24000)),
    ],
    ids=["by compass", "back to the wall", "test failed"],
)
def test_where_a_demon_slips_to(x, flee, dice, end):
    state = arena(("demon jester", x, 24), ("man jester", x + 1, 24))
    instruct(state, 1, hit_and_run="always", flee=flee)
    play(state, "fight", 1, 1, 1, *dice)
    assert state.arena[1].at == end
