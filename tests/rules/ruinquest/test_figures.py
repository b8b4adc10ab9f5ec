import pytest

from rules.core import Refusal, ScriptedDice, SeededDice
from rules.ruinquest.figures.figure import recruit
from rules.ruinquest.figures.peoples import STANDINGS
from rules.ruinquest.figures.rolling import Making, Undecided, answering
from rules.ruinquest.figures.warbands import READY_MADE, Member, Warband, is_ready_made, ready_made
from rules.ruinquest.notation.figures import read_figure
from rules.ruinquest.terms import PEOPLES, RANKS


def made(words, *faces, answers=(), **how):
    dice = ScriptedDice(*faces)
    figure = Making(read_figure(words), dice, answering(answers), **how).finish()
    assert not dice.left
    return figure


@pytest.mark.parametrize("people", PEOPLES)
def test_every_rank_gets_the_rolls_it_is_due(people):
    dice = SeededDice(people)
    for rank in RANKS * 4:
        making = Making(recruit(people, rank), dice, lambda options: dice.roll(len(options)) - 1)
        making.finish()
        kept = [roll.of for roll in making.rolls if not roll.again]
        assert kept.count("table") == STANDINGS[rank].rolls
        assert kept.count("free rune") == (rank == "runepriest")
        assert kept.count("courage") == (people == "Ducks")


def test_each_or_waits_for_its_owner():
    making = Making(recruit("Zorak Zoran", "runepriest"), ScriptedDice(2), answering([1]))
    with pytest.raises(Undecided) as undecided:
        making.finish()
    assert undecided.value.options == ["+1 damage", "+2 damage against chaos"]
    assert making.figure.runes == ("Death",)


def test_numbers_stack_and_yes_or_no_traits_are_rolled_again():
    lord = made("Orlanth runelord", 1, 1, 3, 3)
    assert (lord.traits, [str(bonus) for bonus in lord.bonuses]) == (
        ("shield", "dodge"),
        ["+2 damage"],
    )


def test_gear_offers_only_what_changes_something():
    assert made("Kyger Litor initiate, leather, bare legs, iron head", 5).armour == (
        "none",
        "lead",
        "lead",
        "lead",
        "iron",
    )
    assert made("Kyger Litor initiate, iron armour", 5, 1).wounds == 3
    assert made("Kyger Litor initiate, iron", 5).weapon == "iron"


def test_gear_gives_the_unarmoured_a_cuirass():
    figure = made("Orlanth initiate, no armour", 5, answers=[1])
    assert figure.armour == ("none", "iron", "iron", "none", "none")


def test_a_geas_stays_bare_under_new_armour():
    figure = made("Humakt runepriest", 4, 1, 5, answers=[1])
    assert figure.armour == ("none", "iron", "iron", "iron", "iron")


def test_only_a_broo_of_standing_adds_one():
    assert "spit acid" in made("broo initiate", 1).traits
    assert made("broo initiate", 6, leader=True).runes == ("Chaos",)
    assert made("Orlanth initiate", 4, leader=True).wounds == 3


def test_a_hero_rolls_on_a_troll_table_without_its_rule():
    hero = made("trollkin runepriest", 6, 1, 4, 1, answers=[1])
    assert (hero.wounds, hero.dreads_sunlight, hero.ways.hatred) == (5, False, None)


def test_a_duck_tests_its_courage_and_then_follows_its_cult():
    duck = made("duck initiate of Humakt", 4, 6)
    assert (duck.fearless, duck.size, duck.runes, duck.tags) == (
        True,
        "small",
        ("Death",),
        {"humakti"},
    )
    assert not made("duck warrior", 3).fearless


def test_the_leader_is_by_rank_then_rf_then_order():
    band = Warband(
        members=tuple(
            Member(figure=read_figure(words))
            for words in ("warrior, RF 20", "initiate", "initiate, RF 7", "initiate, RF 7")
        )
    )
    assert band.leads == 2
    chosen = Warband(members=band.members, leader=3)
    assert (chosen.keeping([0, 3]).leads, chosen.keeping([0, 1]).leader) == (1, None)


def test_a_warband_holds_one_to_twelve():
    band = ready_made("Ducks")
    with pytest.raises(Refusal, match="12 figures at most"):
        band.joined_by(*band.members, *band.members)
    with pytest.raises(Refusal, match="at least one"):
        band.keeping([])


def test_every_people_has_a_warband():
    assert sorted(READY_MADE) == sorted(PEOPLES)
    assert all(is_ready_made(ready_made(people, fresh=True)) for people in PEOPLES)
    assert not is_ready_made(ready_made("Ducks").keeping([0, 1]))


def test_traits_are_rolled_only_once():
    with pytest.raises(Refusal, match="has its traits already"):
        Member.to_roll(made("Humakt runelord", 6, 6, 6))
