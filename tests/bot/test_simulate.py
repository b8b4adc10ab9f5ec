"""`gamewarden simulate` with options, a policy and seasons."""

import json

import pytest

from bot.__main__ import extensions
from bot.cli import main


def simulate(capsys, line):
    status = main(extensions, ["simulate", *line.split(), "--json"])
    out, err = capsys.readouterr()
    return json.loads(out) if status == 0 else err


def test_options_seats_and_a_policy_reach_the_game(capsys):
    short = simulate(capsys, "hunt --matches 4 --rules House --option time-limit=1 --seats 3")
    assert (short["areas"]["mean"], short["survival"]["count"]) == (1, 12)
    auto, sensible = (
        simulate(capsys, f"hunt --matches 3 --option signs=true --policy {policy}")
        for policy in ("auto", "sensible")
    )
    assert auto["finished"] == sensible["finished"] == 3
    assert auto != sensible


def test_a_season_is_played_to_its_title(capsys):
    report = simulate(capsys, "hunt --seasons 1 --seats 3 --policy sensible")
    assert (report["seasons"], report["finished"]) == (1, 1)
    assert report["rounds_of_waiting"]["count"] == report["delves"]["mean"] >= 6


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("hunt --policy bold", "Pick from: auto, sensible"),
        ("hunt --rules mine", "Pick from: house, printed"),
        ("hunt --option sites=cave", "no option called sites"),
        ("hunt --option site", "site=VALUE"),
        ("hunt --option site=attic", "'dungeon' or 'cave'"),
        ("hunt --seats 9", "from 2 to 4"),
        ("pit --seasons 1", "no seasons"),
    ],
)
def test_a_mistake_is_named(capsys, line, named):
    assert named in simulate(capsys, line)
