"""Lists in the layouts that list builders export and forums use. The names are invented."""

import pytest

from rules.free_form.army_list import check_list

# Each comes to 270 points, in two entries. A bar stands for a line break.
FORMS = {
    "40k app": "Mud Run (270 Points)||Bog Folk|Incursion (1,000 Points)||CHARACTERS||"
    "Reeve (100 Points)|  • Warlord|  • 1x Eel spear||BATTLELINE||Waders (170 Points)|"
    "  • 10x Wader|     ◦ 10x Net||Exported with App Version: v1.2.0 (7), Data Version: v512",
    "40k app, bare": "My Army (270 Points)|Incursion (1000 Points)|Boss (100 Points)|"
    "Mob (170 Points)",
    "40k app, French": "Vase (270 Points)|Incursion (1\u202f000 Points)|Reeve (100 Points)|"
    "Waders (170 Points)",
    "40k app, German": "Moor (270 Punkte)|Incursion (1.000 Punkte)|Vogt (100 Punkte)|"
    "Water (170 Punkte)",
    "Sigmar app": "Mud Run 270/1000 pts|-----|General's Handbook 2025-26|Drops: 2|Wounds: 31|"
    "Regiment 1|Reeve (100)|• General|Waders (170)|Created with the app|App: v1.3.0 (1)",
    "older Sigmar app": "Points Limit: 1000 pts|Reeve|  Battlefield Role: Leader|"
    "  Points Cost: 100 pts|Waders|  Points Cost: 170 pts|Total Points: 270 pts",
    "cost twice": "Limit: 1000|Reeve (100)|Points Cost: 100 pts|Waders (170)|Points Cost: 170 pts",
    "scroll builder": "LEADERS|Reeve (100)|- General|UNITS|10 x Waders (170)|TOTAL: 270/1000",
    "BattleScribe": "++ Patrol 0CP (Bog Folk) [14 PL, 270pts] ++|+ Configuration +|"
    "Battle Size: 2. Incursion (1000 Point limit)|+ HQ [5 PL, 100pts] +|"
    "Reeve [5 PL, -1CP, 100pts]: Eel spear [10pts], Warlord|+ Troops [9 PL, 170pts] +|"
    "Waders [9 PL, 170pts]|. 9x Wader [153pts]: 9x Net|. . Lamp [5pts]|"
    "++ Total: [14 PL, 270pts] ++|Created with BattleScribe",
    "New Recruit": "++++++++|+ FACTION KEYWORD: Bog Folk|+ TOTAL ARMY POINTS: 270pts|"
    "+ POINTS LIMIT: 1000pts|+ NUMBER OF UNITS: 2|++++++++|Char1: 1x Reeve (100 pts): Warlord|"
    "Enhancement: Old Lamp (+15 pts)|10x Waders (170 pts)|• 9x Wader|Created with newrecruit.eu",
    "New Recruit, Markdown": "Bog Folk - Mud Run - [270 pts]|# ++ Army Roster ++ [270 pts]|"
    "Battle Size: Incursion (1000 Point limit)|## Character [100 pts]|Reeve [100 pts]: Spear|"
    "## Battleline [170 pts]|Waders [170 pts]:|• 10x Wader",
}
WITHOUT_A_LIMIT = {
    "Old World Builder": "===|Mud Run [270 pts]|Bog Folk, Open War|===|++ Characters [100 pts] ++|"
    "Reeve [100 pts]|- Impact Hits (1)|[Reeve] M(4) Ld(8)|++ Core Units [170 pts] ++|"
    '20 Waders [170 pts]|---|Created with "Old World Builder"',
    "costs last": "Reeve, Spear, Wizard [Level 1] - 100|20 Waders, Shields - 170",
    "costs first": "Bog Folk|100 - Reeve, General|170 - 20 Waders",
    "points first": "100pts Reeve|170 pts: Waders",
    "forum": "[b]HQ - 100pts[/b]|Reeve (100pts) - Warlord|[b]Troops - 170pts[/b]|Waders 170pts",
    "bullets": "HQ (100 pts)|- Reeve 100 pts|Troops|- Waders 170 pts|Remaining: 730 pts",
    "costs beneath": "Reeve|100pts||Waders|170pts",
    "a count beside a cost": "Reeve 100pts|Waders (10) 170pts",
    "upgrades that are the cost": "Reeve 100pts|Waders 170pts|- Bodies 150pts|- Nets 20pts",
}


def read(text, limit=None):
    return check_list(text.replace("|", "\n"), limit)


@pytest.mark.parametrize("form", FORMS)
def test_a_list_that_gives_its_own_limit(form):
    check = read(FORMS[form])
    assert ([entry.cost for entry in check.entries], check.spare) == ([100, 170], 730)
    assert check.stated in (None, 270)
    assert read(FORMS[form], 250).spare == -20


@pytest.mark.parametrize("form", WITHOUT_A_LIMIT)
def test_a_list_checked_against_a_given_limit(form):
    check = read(WITHOUT_A_LIMIT[form], 300)
    assert ([entry.cost for entry in check.entries], check.spare) == ([100, 170], 30)


def test_a_cost_on_its_own_line_belongs_to_the_name_above():
    check = read("Points Limit: 500 pts|Chief|Points Cost: 100 pts|Guard|Points Cost: 150 pts")
    assert ([entry.name for entry in check.entries], check.spare) == (["Chief", "Guard"], 250)


@pytest.mark.parametrize(
    ("text", "points", "spare"),
    [
        ("Strike Force (2 000 Points)|Chief (160)", 160, 1840),
        ("Limit 2 000 Points|Titan (1 200 Points)", 1200, 800),
        ("Bog army 1000pts|Reeve 100pts|Waders 170pts", 270, 730),
        ("Limit: 1000|Titan 700pts|Reeve 100pts|Waders 170pts", 970, 30),
        ("Reeve 100pts|- Spear 10pts|Waders 170pts|280/300 pts", 280, 20),
        ("Reeve 100pts|- Spear 10pts|Waders 170pts|270/300 pts", 270, 30),
        ("Reeve 100pts|Waders 50pts|Eels 50pts|200/300 pts", 200, 100),
        ("Titan (2 000)|Reeve 100p|Limit 2500", 2100, 400),
        ("Marines 10 170pts|Max 200", 170, 30),
    ],
)
def test_the_sums_settle_what_a_line_is(text, points, spare):
    assert (read(text).points, read(text).spare) == (points, spare)


@pytest.mark.parametrize("text", ["Total: 1 998pts", "1\u202f998 pts", "Total: 1998"])
def test_a_total_however_it_is_written(text):
    assert read(text).stated == 1998


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Mud Run 270pts|Reeve 100pts|Waders 170pts", 1),
        ("Mud Run 1000pts|Reeve 100pts|Waders 170pts", 1),
        ("Reeve 100pts|- Spear 10pts|Waders 170pts", 2),
        ("Reeve 100pts|Waders 170pts|Eels 60", 3),
        ("Reeve 100pts|Waders (10)", 2),
        ("Reeve 100pts|++ Core [200 pts] ++|Waders 170pts", 2),
    ],
)
def test_a_doubtful_line_is_named_and_there_is_no_verdict(text, line):
    check = read(text, 2000)
    assert ([doubt.line for doubt in check.unreadable], check.spare) == ([line], None)


def test_two_limits_are_a_doubt_and_wargear_does_not_count_toward_the_lines():
    assert read("Limit 500pts|Limit 750pts|Reeve 100pts").spare is None
    assert read("Reeve 100pts" + "|• Net" * 400, 100).spare == 0


@pytest.mark.parametrize(
    ("last", "spare"),
    [
        ("Sum: 270pts", 230),
        ("Points used: 270 pts", 230),
        ("Gesamt: 270 Punkte", 230),
        ("Dragon (450) with fire breath", None),
        ("That comes to 270 points", None),
        ("10 Spearmen @ 9pts", None),
        ("10 Spearmen 9ppm", None),
        ("Rhino (75pts) x2", None),
        ("Wizard 100 + 15 pts", None),
        ("Dragon 450 points with fire breath", None),
        ("450 Dragon", None),
    ],
)
def test_a_line_that_may_hold_a_cost_or_the_total_never_gives_a_false_verdict(last, spare):
    assert check_list(f"Points cap: 500pts\nCaptain 100pts\nMob 170pts\n{last}").spare == spare


def test_the_size_of_the_battle_is_known_by_its_place_in_any_language():
    text = "Ma bande (270 points)\nForce de Frappe (2 000 points)\nA (100 points)\nB (170 points)"
    assert check_list(text).spare == 1730
