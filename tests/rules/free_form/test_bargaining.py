import pytest

from rules.board import Square
from rules.free_form.actions import Answer, SetAutoAccept, Silence, Strike
from rules.free_form.terms import AutoAccept, Terms
from rules.free_form.typed import read_action, write_action
from tests.rules.free_form.helpers import do, of_kind, refused, skirmish, unopposed


def terms_rolled(events):
    return [attack.terms for attack in of_kind(events, "attacked")]


def with_precedent():
    battle = skirmish()
    do(battle, "1: shoot 4 need 5 mod -1")
    do(battle, "accept", 2)
    do(battle, "pass")
    return battle


def test_nothing_moves_until_the_terms_are_settled_and_the_order_stands():
    battle = skirmish()
    do(battle, "1-2: toward 4; shoot 4")
    assert (battle.figures, battle.waiting) == (skirmish().figures, (1,))
    assert [(p.models, p.terms) for p in battle.bargain.open] == [((1, 2), Terms())]
    refused(battle, read_action("3: hold", skirmish(), 0), "still being agreed", seat=0)
    refused(battle, Answer(counters=(None,)), "opponent's turn", seat=0)
    refused(battle, Answer(counters=(None, None)), "one reply for each")
    refused(battle, "counter need 9", "2 to 6")
    refused(battle, "dispute", "Reply with accept")


@pytest.mark.parametrize(
    ("faces", "terms"), [((4, 4), Terms(need=5)), ((3, 2), Terms(need=3, mod=1))]
)
def test_example_3_a_dispute_is_an_even_roll_and_sets_no_precedent(faces, terms):
    battle = skirmish()
    do(battle, "1: shoot 4 need 3 mod +1")
    do(battle, "counter need 5 mod 0")
    (attack,) = of_kind(do(battle, "dispute", *faces), "attacked")
    assert (attack.terms, attack.blows[0].throw.luck, battle.precedents) == (terms, "miss", ())


def test_each_proposal_has_its_own_answer():
    battle = skirmish()
    do(battle, "1: shoot 4 need 3; 2: shoot 5 need 2")
    counter = read_action("2: counter need 6", battle, 1)
    assert write_action(counter, battle) == "2: counter need 6"
    refused(battle, "3: counter need 6", "no proposal")
    do(battle, counter)
    assert terms_rolled(do(battle, "accept", 2, 2)) == [Terms(need=3), Terms(need=6)]
    assert [precedent.terms for precedent in battle.precedents] == [Terms(need=6)]


def test_silence_accepts_the_latest_terms_and_sets_no_precedent():
    battle = skirmish()
    assert terms_rolled(unopposed(battle, "1: shoot 4 need 3", 2)) == [Terms(need=3)]
    do(battle, "4: shoot 1")
    do(battle, "counter need 6")
    assert terms_rolled(do(battle, Silence(), 5)) == [Terms(need=6)]
    assert battle.precedents == ()


def test_a_counter_that_repeats_the_proposal_accepts_it():
    battle = skirmish()
    do(battle, "1: shoot 4")
    assert terms_rolled(do(battle, "counter need 4", 2)) == [Terms()]


def test_a_precedent_resolves_an_order_at_once_for_the_same_roster_lines():
    assert terms_rolled(do(with_precedent(), "2: shoot 5", 2)) == [Terms(need=5, mod=-1)]


@pytest.mark.parametrize("order", ["2: shoot 4 need 4", "2: s 2; charge 4", "2: shoot 5"])
def test_other_terms_another_weapon_or_a_ruin_reopen_the_bargaining(order):
    battle = with_precedent()
    battle.scenario = battle.scenario.model_copy(update={"ruins": (Square(8, 10),)})
    do(battle, order)
    assert [proposal.terms for proposal in battle.bargain.open] == [Terms()]


def test_either_player_strikes_out_a_precedent_between_activations():
    battle = with_precedent()
    strike, busy = Strike(precedent=battle.precedents[0].id), with_precedent()
    do(battle, strike, seat=1)
    refused(battle, strike, "no longer stands")
    do(battle, "2: shoot 4")
    assert battle.bargain
    do(busy, "2: shoot 4 need 2")
    refused(busy, strike, "still being agreed")


@pytest.mark.parametrize(
    ("deed", "waved_through"),
    [
        ("shoot 4 need 4 mod 0", True),
        ("shoot 4 need 6 mod -3", True),
        ("shoot 4 need 3", False),
        ("shoot 4 mod 1", False),
        ("shoot 4 dice 2", False),
        ("shoot 4 effect net", False),
        ('try "leap" need 6', False),
    ],
)
def test_automatic_acceptance(deed, waved_through):
    battle = skirmish()
    do(battle, SetAutoAccept(standing=AutoAccept(need=4, mod=0)), seat=1)
    do(battle, f"1: {deed}", *[2] * waved_through)
    assert (battle.bargain is None, battle.precedents) == (waved_through, ())
