from datetime import UTC, datetime, time

import pytest

from bot.model.preferences import Preferences
from cogs.me.times import read_quiet_hours, read_return, read_zone
from rules.core import Refusal


def at(*moment):
    return int(datetime(*moment, tzinfo=UTC).timestamp())


FRIDAY = at(2026, 12, 25, 15)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Europe/London", "Europe/London"),
        (" london ", "Europe/London"),
        ("new york", "America/New_York"),
        ("US/Eastern", "US/Eastern"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_is_known_by_its_name_or_its_city(typed, zone):
    assert read_zone(typed) == zone


def test_an_unknown_zone_gets_a_suggestion():
    with pytest.raises(Refusal, match="Europe/London"):
        read_zone("Londen")


@pytest.mark.parametrize(
    "typed",
    ["22:00-07:00", "22-7", "10pm – 7am", "10 PM to 7 AM", "2200-0700", "from 22.00 until 7"],
)
def test_quiet_hours_as_people_type_them(typed):
    assert read_quiet_hours(typed) == (time(22), time(7))


@pytest.mark.parametrize("typed", ["22", "25-7", "7-7", "13pm-2am", "22:70-7", "evenings"])
def test_unreadable_quiet_hours_are_refused(typed):
    with pytest.raises(Refusal, match="quiet hours"):
        read_quiet_hours(typed)


@pytest.mark.parametrize(
    ("typed", "until"),
    [
        ("2027-01-05", at(2027, 1, 4, 23)),
        ("5 Jan", at(2027, 1, 4, 23)),
        ("January 5th, 2027", at(2027, 1, 4, 23)),
        ("1 July", at(2027, 6, 30, 22)),
        ("friday", at(2026, 12, 31, 23)),
        ("tomorrow", at(2026, 12, 25, 23)),
        ("3 days", at(2026, 12, 28, 15)),
        ("Off", None),
    ],
)
def test_an_absence_ends_at_the_start_of_the_day_in_the_players_zone(typed, until):
    assert read_return(typed, FRIDAY, "Europe/Paris") == until


@pytest.mark.parametrize("typed", ["01/02/2027", "31 Feb", "2020-01-01", "9999 weeks", "soon"])
def test_an_ambiguous_or_impossible_date_is_refused(typed):
    with pytest.raises(Refusal, match=typed):
        read_return(typed, FRIDAY, None)


def test_quiet_hours_that_end_in_the_skipped_hour_end_when_the_clocks_jump():
    wishes = Preferences(zone="Europe/London", quiet=(time(23), time(1, 30)))
    assert wishes.free_at(at(2026, 3, 29, 0)) == at(2026, 3, 29, 1)


def test_quiet_hours_may_lie_within_a_day():
    wishes = Preferences(zone="Asia/Tokyo", quiet=(time(9), time(17)))
    assert wishes.free_at(at(2026, 5, 1, 1)) == at(2026, 5, 1, 8)
    assert wishes.free_at(at(2026, 5, 1, 9)) == at(2026, 5, 1, 9)
