import pytest

from rules.board import read_square
from rules.core import Refusal, ScriptedDice
from rules.ruinquest import GAME
from rules.ruinquest.figures.warbands import ready_made
from rules.ruinquest.skirmish.actions import Place, Ready
from rules.ruinquest.skirmish.options import Options, lay_out, read_patches
from rules.ruinquest.skirmish.standpoint import Standpoint
from tests.rules.ruinquest.helpers import MISS, Skirmish, only

FAR = {"L16": "5"}


def reach(skirmish, number=1):
    return {str(at) for at in Standpoint(skirmish.battle, skirmish[number]).routes}


def test_diagonals_cost_the_same_and_riders_go_further():
    assert len(reach(Skirmish({"F7": "5"}, FAR))) == 9 * 9
    assert "G7" in reach(Skirmish({"A1": "mounted"}, FAR))


@pytest.mark.parametrize(
    ("figure", "terrain", "furthest"),
    [("5", "rough", "A5"), ("5", "water", "A5"), ("duck", "water", "A7"), ("duck", "rough", "A5")],
)
def test_hard_going_costs_double(figure, terrain, furthest):
    squares = reach(Skirmish({"A3": figure}, FAR, f"{terrain} A4-L9"))
    assert max(at for at in squares if at[0] == "A") == furthest


def test_no_squeezing_between_two_rocks():
    assert "B6" not in reach(Skirmish({"A5": "5"}, FAR, "rock A6 B5-L5"))
    assert "B6" in reach(Skirmish({"A5": "5"}, FAR, "rock B5-L5"))


def test_friends_are_passed_through_but_not_beside_an_enemy():
    corridor = "rock B3-B12"
    assert {"A5", "A6"} & reach(Skirmish({"A4": "5", "A5": "5"}, FAR, corridor)) == {"A6"}
    blocked = Skirmish({"A4": "5", "A5": "5"}, {"B6": "5"}, f"{corridor} open B6")
    assert not {"A5", "A6", "A7"} & reach(blocked)


def test_stepping_next_to_an_enemy_ends_the_move():
    squares = reach(Skirmish({"A4": "5"}, {"B7": "5"}, "rock B3-B6"))
    assert "A6" in squares
    assert "A7" not in squares


def test_each_adjacent_enemy_gets_one_parting_backstab_with_no_nerve_test():
    skirmish = Skirmish({"F7": "fearsome"}, {"F8": "RF 12, two weapons", "G8": "3"})
    *blows, moved = skirmish.do("1: to F4", MISS, MISS)
    assert [(e.figure, e.parting, e.blow.need) for e in blows] == [(2, True, 14), (3, True, 5)]
    assert moved.path[-1] == skirmish[1].at == read_square("F4")


def test_a_figure_cut_down_as_it_leaves_does_no_more():
    skirmish = Skirmish({"F7": "bow", "A1": "5"}, {"F8": "5", "G8": "5"})
    assert [e.kind for e in skirmish.do("1: to F4; shoot 3", 2, 5, 6)] == ["struck"]
    assert (skirmish[1].fate, skirmish.asked, skirmish.battle.active) == ("slain", "acting", None)


@pytest.mark.parametrize(
    ("attacker", "friend", "backstab"),
    [
        ("F7", "F9", True),
        ("F7", "E9", True),
        ("F7", "G8", False),
        ("F7", "F10", False),
        ("E7", "G8", True),
        ("E7", "G7", False),
    ],
)
def test_backstab(attacker, friend, backstab):
    skirmish = Skirmish({attacker: "5", friend: "5"}, {"F8": "5"})
    assert skirmish.preview("1: attack 3").attack.backstab == backstab


def test_a_mystic_move_ignores_walls_and_parting_blows_once():
    skirmish = Skirmish({"F7": "dragonewt, Draconic rune"}, {"F8": "5"}, "rock A6-L6")
    assert [e.kind for e in skirmish.do("1: attack 2; jump F1; pause", MISS)] == ["struck", "moved"]
    assert only("moved", skirmish.do("1: jump L7; pause")).by == "Draconic rune"
    assert (skirmish[1].jumps, skirmish[1].runes, skirmish[1].acted) == (0, (), True)


def test_an_advance_ends_where_its_preview_said():
    skirmish = Skirmish({"F1": "5", "G1": "5", "F2": "5"}, {"F12": "5"}, "rock E5-G5")
    foreseen = skirmish.preview("advance").ends
    skirmish.do("advance")
    assert foreseen == tuple((number, skirmish[number].at) for number in (1, 2, 3))
    assert len({at for _, at in foreseen}) == 3


@pytest.mark.parametrize("land", ["ruins", "hills", "marsh"])
def test_the_land_is_the_same_for_both_sides_at_any_size(land):
    for columns, rows in (8, 8), (9, 11), (12, 16), (16, 20):
        ground = lay_out(Options(land=land, columns=columns, rows=rows))
        assert ground == tuple(row[::-1] for row in reversed(ground))
        assert set(ground[0] + ground[1]) == {"."} != set("".join(ground))


@pytest.mark.parametrize(
    ("terrain", "reason"), [("rock A2", "where a side deploys"), ("water M3", "off the board")]
)
def test_terrain_must_fit(terrain, reason):
    with pytest.raises(Refusal, match=reason):
        lay_out(Options(patches=read_patches(terrain)))


def test_the_lower_roll_deploys_first_and_friends_swap_places():
    bands = [ready_made("Ducks"), ready_made("Broos")]
    state = GAME.set_up(Options(), bands, ScriptedDice(3, 3, 5, 2)).state
    battle, no_dice = state.battle, ScriptedDice()
    one, other = battle.band(1)[:2]
    before = one.at, other.at
    assert (GAME.waiting_on(state), one.at.row) == ([1], 1)
    assert GAME.apply(state, 1, Place(figure=one.number, to=other.at), no_dice).same_question
    assert (other.at, one.at) == before
    with pytest.raises(Refusal, match="rows 1-2"):
        GAME.apply(state, 1, Place(figure=one.number, to=read_square("A3")), no_dice)
    GAME.apply(state, 1, Ready(), no_dice)
    assert GAME.waiting_on(state) == [0]
