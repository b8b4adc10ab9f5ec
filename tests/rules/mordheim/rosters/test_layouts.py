"""Invented warbands, set out in ways that players use."""

import pytest

from tests.rules.mordheim.rosters.helpers import read


def lines(text):
    return [(w.name, w.role, w.size, w.xp) for w in read(text).roster.warriors]


def test_army_builders_table_copied_a_cell_a_line_with_its_cells_wrapped():
    rows = [
        "Unit Name|##|M|WS|BS|S|T|W|I|A|Ld|Save|Exp|Cost",
        'Zogrit (Boss)|1|4"|4|4|4|4|1|3|1/2|8|-|21|95',
        "Leader: Any model near him\n     may use his leadership.; Gold (x9); Free\n     Dagger",
        "  Lucky Charm|It stops the\n     first hit.|[10]",
        'Murk (Boyz)|1|4"|3|3|3|4|1|2|1|7|-|3|35',
        "Bow; Promotion!",
    ]
    table = "".join("  | " + " | \n  ".join(row.split("|")) + " | \n \n" for row in rows)
    roster = read(f"Home\n  | Orc Warband | \n  The Mud Mob | \n{table}").roster
    boss, murk = roster.warriors
    assert (roster.name, roster.gold, murk.role) == ("The Mud Mob", 9, "hero")
    assert (boss.equipment, boss.skills) == (("Lucky Charm", "Free Dagger"), ())


def test_battlescribes_full_printout_has_tables_that_are_no_warriors():
    reading = read(
        "Heroes [130pts]\nOld Ferro [130pts]\nSelections: 20x Experience, Skills\nRules: Leader\n"
        "Model: Vampire\n\nEquipment [30pts]\nSelections: Sword [10pts], Light Armor [20pts]\n"
        "Armor: Light Armor, HtH Weapon: Sword\n\nHtH Weapon Str Special Ref\nSword Parry\n\n"
        "Model M WS BS S T W I A LD Ref\nVampire 6 4 4 4 4 2 5 2 8\nMost 6 8 6 7 6 4 9 4 10\n\n"
        "Henchmen [40pts]\nGhoul [40pts]\nSelections: Characteristic Increases\n\n"
        "Selection Rules\nZombies: They may not run."
    )
    ferro, ghoul = reading.roster.warriors
    assert (ferro.unit, ferro.xp, ferro.profile["Ld"], ghoul.name) == ("Vampire", 20, 8, "Ghoul")
    assert (ferro.equipment, reading.doubts) == (("Sword", "Light Armor"), ())


def test_a_table_of_profiles_after_the_list_describes_the_same_warriors():
    warriors = read(
        "- Magister: sword\n- Mutant: axe\n- Mutant: mace\n- Brethren[x4]: bow\n\n"
        "| name | M | WS | Ld |\n| Magister | 4 | 4 | 8 |\n| Mutant | 4 | 3 | 7 |\n"
        "| Mutant | 4 | 5 | 7 |\n| Brethren | 4 | 2 | 7 |"
    ).roster.warriors
    assert [(w.size, w.profile["WS"]) for w in warriors] == [(1, 4), (1, 3), (1, 5), (4, 2)]


def test_a_forms_line_may_hold_several_labels():
    text = (
        "WARBAND NAME: Tallow Lane  WARBAND TYPE: Reiklanders\n"
        "TREASURY  Gold crowns: 35  Wyrdstone shards: 2\n\n"
        "NAME: Odo  TYPE: Captain\nExperience: 22\n\n"
        "NAME: The Eyes  TYPE: Marksmen  NUMBER: 3\nGroup experience: 2"
    )
    roster = read(text).roster
    assert (roster.name, roster.gold, roster.shards) == ("Tallow Lane", 35, 2)
    assert lines(text) == [("Odo", "hero", 1, 22), ("The Eyes", "henchmen", 3, 2)]


@pytest.mark.parametrize(
    ("group", "xp"),
    [
        ("Marksmen 25 x 3 = 75", None),
        ("Marksmen - 2 with bows, 1 with a handgun", None),
        ("3 Marksmen: 2 with bows and 1 with a handgun", None),
        ("Marksmen x3 4xp each", 4),
        ("Marksmen [75 gc]:\n• 3× Marksmen [25 gc]: 4× Experience", 4),
    ],
)
def test_ways_to_count_a_group(group, xp):
    text = f"Captain, 20 xp\n{group}"
    assert (lines(text)[1:], read(text).doubts) == ([("Marksmen", "henchmen", 3, xp)], ())


@pytest.mark.parametrize(
    "absent",
    [
        "Youngblood Cal (DEAD)\n  Equipment: axe",
        "~~Youngblood Cal~~ fell off a roof",
        "Youngblood Cal - died in game 3",
        "Maybe later: Ogre",
    ],
)
def test_the_dead_and_the_wished_for_are_left_out_and_named(absent):
    reading = read(f"Captain, sword\n{absent}\n~~4~~ 3 Warriors")
    assert [(w.size, w.equipment) for w in reading.roster.warriors] == [(1, ("sword",)), (3, ())]
    assert [doubt[:17] for doubt in reading.doubts] == ["I left out line 2"]


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        ("3 Warriors with axes, 4 ruffos", "I took “4 ruffos” for equipment of Warriors"),
        ("3 Warriors, 2 Wölfe", "I took “2 Wölfe” for equipment"),
        ("3 Warriors (1 dead)", "I took “1 dead” for equipment"),
        ("Ash Warrior, axe", "Ash Warrior: a henchman, but the roster does not say"),
        ("Warriors of the Gate, axes", "the number is not clear"),
        ("3 Warriors\nCost: 75, experience 2", "whose experience is on line 4"),
    ],
)
def test_what_may_have_been_misread_is_a_doubt(line, doubt):
    (only,) = read(f"Captain\nChampion\n{line}").doubts
    assert doubt in only


def test_a_sentence_with_many_an_a_is_no_row_of_titles():
    text = "For a start I took a Vampire, a Necromancer, a Dreg, a Ghoul and two fresh Zombies."
    assert [size for _, _, size, _ in lines(text)] == [1, 1, 1, 1, 2]


def _after_battle(number):
    return (
        f"## Battle {number}\nWe won, and 2 Verminkin were hired.\n - Nib +2xp\n\n### Roster\n"
        f"**Nib** (Assassin Adept, {20 + number} XP): sling\n**Zik** (Night Runner, 1 XP): sling\n"
        f"**Tails** ({number + 2}x Verminkin, 0 XP): club\n\n"
        f"**Treasure Chest:** 2 Nets, {number}0 GC\n\n### Afterwards\nMore rats: soon\n\n"
    )


@pytest.mark.parametrize("battles", [(1, 2, 3), (3, 2, 1)])
def test_of_a_diary_the_latest_roster_is_read_whichever_way_it_runs(battles):
    reading = read("".join(map(_after_battle, battles)))
    roster = reading.roster
    assert ([w.size for w in roster.warriors], roster.gold) == ([1, 1, 5], 30)
    assert roster.stash == ("2 Nets",)
    assert [doubt[:18] for doubt in reading.doubts] == ["This has 3 rosters"]


def test_prices_between_items_and_a_closing_head_count_are_no_counts():
    text = "Vampire 110   Halberd 10\n1x Dreg 20 1x Club 3 1x Dagger\n5x Ghouls 200\n\n7 bodies"
    assert [(w.size, w.equipment) for w in read(text).roster.warriors] == [
        (1, ("Halberd",)),
        (1, ("Club", "Dagger")),
        (5, ()),
    ]


def test_a_priced_stranger_below_the_henchmen_is_guessed_to_be_one():
    _, above, _, below = read("Vampire 110\nThrall 20\n2 Ghouls 80\nBog Hag 25").roster.warriors
    assert [(w.role, w.guesses) for w in (above, below)] == [
        ("hero", ("role",)),
        ("henchmen", ("role",)),
    ]


def test_a_type_in_brackets_and_a_line_of_rules_go_with_the_name_above():
    text = (
        "Orlok Vane\n(Vampire) 110\n2x Sword\nLeader, Fear, No Pain\n\n3 Ghouls\n\nWar Chest: 4 GC"
    )
    roster = read(text).roster
    assert [(w.name, w.unit) for w in roster.warriors] == [
        ("Orlok Vane", "Vampire"),
        ("Ghouls", "Ghoul"),
    ]
    assert (roster.gold, "Fear" in roster.warriors[0].skills) == (4, True)


def test_a_few_crowns_at_the_end_are_guessed_to_be_the_treasury():
    reading = read("Jarl 70\n\n5 Wolves 75\n\n3 gc")
    assert (reading.roster.gold, reading.doubts) == (
        3,
        ("I took “3 gc” on line 5 for the treasury.",),
    )
