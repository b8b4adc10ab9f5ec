import pytest

from rules.arena import GAME
from rules.arena.language import read_order
from rules.core import Refusal, ScriptedDice
from tests.rules.arena.helpers import arena, blows, duel, favour, instruct, of_kind, order, play

NAMES = {1: "Ann", 2: "Bo", 3: "Cy with a hat"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "  Toward BO ;Shoot  bo with the Spike Pistols; CHARGE.",
            "toward 2; shoot 2 with pistol; charge 2",
        ),
        ("fire at 2 with Harpoon Gun", "shoot 2 with harpoon"),
        ("shoot cy with a hat", "shoot 3"),
        ("shoot cy with a hat with razorflail", "shoot 3 with flail"),
        ("Jump north-east 4,5″\nrun at Bo", "jump ne 4.5; run toward 2"),
        ("to f7; run", "to F7; run to F7"),
        ("fight", "hold"),
        ("1: toward 2", "toward 2"),
    ],
)
def test_untidy_orders_read_as_tidy_ones(typed, meant):
    read = read_order(typed, NAMES, 1)
    assert str(read) == meant
    assert read_order(meant, NAMES, 1) == read


def test_a_lone_enemy_need_not_be_named():
    assert str(read_order("shoot; charge", {1: "Ann", 4: "Di"}, 1)) == "shoot 4; charge 4"


@pytest.mark.parametrize(
    ("gear", "text", "reason"),
    [
        ("", " ; ", "Give an order"),
        ("", "dance", "cannot read"),
        ("", "n 2; e 2", "only once"),
        ("", "charge 2; toward 2", "A turn goes"),
        ("pistol", "charge 2; shoot 2", "A turn goes"),
        ("", "jump", "where to jump"),
        ("", "run", "where to run"),
        ("", "run hold", "where to run"),
        ("", "charge", "which model"),
        ("", "jump n", "Only a Bird"),
        ("", "n 7", "too far"),
        ("", "run to Z9", "off the board"),
        ("", "run n; charge 2", "after running"),
        ("", "charge 1", "is you"),
        ("", "w; charge 2", '15.0" away'),
        ("", "shoot 2", "nothing that shoots"),
        ("pistol", "shoot 2; run n", "not both"),
        ("pistol", "shoot 2; charge 3", "only the enemy you shot"),
        ("pistol", "shoot 3", "in a fight"),
        ("pistol", "shoot 2 with hook", "no Grappling Hook"),
        ("pistol", "shoot 2 with spoon", "not a weapon that shoots"),
        ("hammer", "shoot 2", 'reaches 6"'),
        ("harpoon", "n 1; shoot 2", "after a move"),
        ("harpoon", "shoot 2; charge 2", "after firing"),
    ],
)
def test_a_wrong_order_is_refused_with_its_reason_and_changes_nothing(gear, text, reason):
    state = arena(
        (f"man monk {gear}", 10, 10),
        ("man monk", 20, 10),
        ("man monk", 10, 20),
        ("man monk", 11, 20),
    )
    before = state.model_dump()
    with pytest.raises(Refusal, match=reason):
        play(state, text)
    assert state.model_dump() == before


def test_only_the_active_gladiator_acts_and_an_engaged_one_only_fights():
    state = duel("man monk", "man monk")
    with pytest.raises(Refusal, match="gladiator 1's turn"):
        GAME.apply(state, 1, order(state, "fight"), ScriptedDice())
    with pytest.raises(Refusal, match="locked in a fight"):
        play(state, "away 2")


@pytest.mark.parametrize(
    ("gear", "gap", "text", "gun"),
    [
        ("pistol hammer", 6, "shoot 2", "hammer"),
        ("pistol hammer", 6.001, "shoot 2", "pistol"),
        ("hook harpoon", 9, "shoot 2", "harpoon"),
        ("hook harpoon", 9, "n 1; shoot 2", "hook"),
        ("hook harpoon", 9, "shoot 2; charge 2", "hook"),
        ("hook harpoon", 9, "n 0; shoot 2 with harpoon", "harpoon"),
    ],
)
def test_the_first_gun_able_to_fire_does(gear, gap, text, gun):
    state = duel(f"man monk {gear}", "man monk", gap)
    assert GAME.preview(GAME.view(state, 0), order(state, text)).gun == gun


def test_a_pair_of_pistols_fires_twice_also_in_overwatch():
    state = duel("man savage pistol pistol", "man savage pistol pistol", gap=9)
    events = play(state, "shoot 2; charge 2", 1, 1, 5, 5, 1, 1)
    assert [(len(b.hit.faces), b.hit.need) for b in blows(events)] == [(2, 4), (2, 6)]


def test_a_run_is_trimmed_to_its_die():
    state = duel("man monk", "man monk", gap=30)
    play(state, "e; run e 9", 2)
    assert state.arena[1].at == (18000, 10000)


def test_a_charge_on_a_target_just_shot_dead_is_skipped():
    state = arena(("woman savage pistol", 10, 10), ("man savage", 14, 10), ("man savage", 40, 40))
    state.arena[2].wounds = 1
    assert not of_kind(play(state, "shoot 2; charge 2", 6, 6, 1, 1), "charged")


def test_a_charger_slain_by_overwatch_rolls_no_charge():
    state = duel("man jester", "man savage pistol", gap=3)
    state.arena[1].wounds = 1
    play(state, "charge 2", 6, 6, 1, 6)
    assert GAME.outcome(state).scores == (0, 8)


def test_there_is_no_overwatch_when_held_out_of_range_or_engaged():
    held = duel("man savage", "man savage pistol", gap=9)
    instruct(held, 2, overwatch=False)
    short = duel("man savage", "man savage flail", gap=9)
    busy = arena(("man savage", 10, 10), ("man savage pistol", 20, 10), ("man savage", 21, 10))
    for state in held, short, busy:
        assert not blows(play(state, "charge 2", 1, 1))
        assert state.arena[1].at == (10000, 10000)


def test_a_hook_fired_in_overwatch_does_not_pull():
    state = duel("man savage", "man savage hook", gap=9)
    assert not of_kind(play(state, "charge 2", 6, 1, 1, 1), "pulled")


def test_a_short_pull_drags_the_target_nearer_and_the_charge_follows():
    state = duel("man jester hook", "man jester", gap=9)
    events = play(state, "shoot 2; charge 2", 6, 1, 4, 2, 2, 1, 1)
    assert state.arena[2].at == (16000, 10000)
    assert of_kind(events, "charged")[0].need == 5


def test_a_full_pull_skips_the_charge_its_overwatch_and_hammer_of_wrath():
    state = duel("bird jester hook", "man jester pistol", gap=4)
    events = play(state, "shoot 2; charge 2", 6, 1, 4, 2, 2, 1, 1, 1)
    assert [blow.how for blow in blows(events)] == ["shot", "melee", "melee"]


def test_the_hook_must_beat_the_bodys_strength():
    state = duel("man jester hook", "beast jester twohanded", gap=9)
    assert of_kind(play(state, "shoot 2", 6, 1, 4), "pulled")[0].grip.need == 5
    assert state.arena[2].at == (20000, 10000)


@pytest.mark.parametrize(
    ("text", "dice", "booed"),
    [
        ("hold", (), True),
        ("toward 2 by 2.9", (), True),
        ("toward 2 by 3", (), False),
        ("run toward 2", (2,), True),
        ("run toward 2", (3,), False),
        ("away 2 by 1; shoot 2", (1,), False),
        ("charge 2", (1, 1), False),
    ],
)
@pytest.mark.parametrize("boos", [True, False])
def test_the_crowd_boos_those_who_hang_back(text, dice, booed, boos):
    state = arena(("man monk pistol", 10, 10), ("man monk", 17.3, 16.1), boos=boos)
    play(state, text, *dice)
    assert favour(state) == [-(booed and boos), 0]


def test_a_preview_gives_the_chance_that_a_run_is_booed():
    state = duel("man monk", "man monk", gap=20)
    ahead = GAME.preview(GAME.view(state, 0), order(state, "run toward 2"))
    assert (ahead.odds("boos") * 6, ahead.farthest) == (2, (16000, 10000))


@pytest.mark.parametrize(
    ("own", "gap", "expected"),
    [
        ("bird monk pistol", 23, "toward 2"),
        ("man monk pistol", 15, "toward 2; shoot 2; charge 2"),
        ("man monk harpoon", 15, "toward 2; charge 2"),
        ("man monk pistol", 0, "hold"),
    ],
)
def test_a_missed_deadline_closes_shoots_and_charges(own, gap, expected):
    assert str(GAME.default(GAME.view(duel(own, "man monk", gap), 0))) == expected
