import re
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.model.preferences import Preferences
from cogs import me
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
        ("GMT", "Europe/London"),
        ("bst", "Europe/London"),
        ("CET", "Europe/Berlin"),
        ("EST", "America/New_York"),
        ("Eastern time", "America/New_York"),
        ("CST", "America/Chicago"),
        ("PST", "America/Los_Angeles"),
        ("IST", "Asia/Kolkata"),
        ("AEST", "Australia/Sydney"),
        ("UTC-8", "Etc/GMT+8"),
        ("gmt + 2", "Etc/GMT-2"),
        ("UTC−03:00", "Etc/GMT+3"),
        ("UTC+5:30", "Asia/Kolkata"),
        ("Manchester", "Europe/London"),
        ("Manchester, USA", "America/New_York"),
        ("portland maine", "America/New_York"),
        ("Birmingham UK", "Europe/London"),
        ("London, Canada", "America/Toronto"),
        ("Seattle", "America/Los_Angeles"),
        ("Beijing", "Asia/Shanghai"),
        ("Delhi", "Asia/Kolkata"),
        ("Mumbai", "Asia/Kolkata"),
        ("Bombay", "Asia/Kolkata"),
        ("München", "Europe/Berlin"),
        ("sao paulo", "America/Sao_Paulo"),
        ("Germany", "Europe/Berlin"),
        ("UK time", "Europe/London"),
        ("Washington DC", "America/New_York"),
        ("Portland ME", "America/New_York"),
        ("Springfield, MA", "America/New_York"),
        ("Vancouver BC", "America/Vancouver"),
        ("Perth WA", "Australia/Perth"),
        ("London, Ontario", "America/Toronto"),
        ("Ontario", "America/Toronto"),
        ("Newcastle UK", "Europe/London"),
        ("NYC", "America/New_York"),
        ("Eastern Standard Time", "America/New_York"),
        ("Central European Time", "Europe/Berlin"),
        ("GMT+1 (London)", "Europe/London"),
        ("Manchester (USA)", "America/New_York"),
        ("UTC+5.75", "Asia/Kathmandu"),
        ("Dallas TX", "America/Chicago"),
    ],
)
def test_a_zone_is_known_by_its_name_or_its_city(typed, zone):
    assert read_zone(typed) == zone


def test_an_unknown_zone_gets_a_suggestion():
    with pytest.raises(Refusal, match="Europe/London"):
        read_zone("Londen")


@pytest.mark.parametrize(
    "typed",
    [
        "22:00-07:00",
        "22-7",
        "10pm – 7am",
        "10 PM to 7 AM",
        "2200-0700",
        "from 22.00 until 7",
        "10-7",
        "10-7am",
        "10 p.m. - 7 a.m.",
        "between 10p and 7a",
    ],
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
        ("next friday", at(2026, 12, 31, 23)),
        ("until Tues", at(2026, 12, 28, 23)),
        ("Tue 5 Jan", at(2027, 1, 4, 23)),
        ("14/1", at(2027, 1, 13, 23)),
        ("1/14/2027", at(2027, 1, 13, 23)),
        ("next week", at(2027, 1, 1, 15)),
        ("the 5th", at(2027, 1, 4, 23)),
        ("28th", at(2026, 12, 27, 23)),
        ("14.1.27", at(2027, 1, 13, 23)),
        ("back in ten days.", at(2027, 1, 4, 15)),
        ("two weeks", at(2027, 1, 8, 15)),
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


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("11-7am", (23, 7)),
        ("12-8", (0, 8)),
        ("10pm-12", (22, 0)),
        ("8pm-9", (20, 9)),
        ("1-5pm", (13, 17)),
        ("9am-5", (9, 17)),
        ("23h-7h", (23, 7)),
        ("9-17", (9, 17)),
        ("1-7", (1, 7)),
        ("10:00-07:00", (10, 7)),
    ],
)
def test_hours_without_am_or_pm_mean_the_night_unless_the_day_is_plain(typed, hours):
    assert read_quiet_hours(typed) == tuple(map(time, hours))


@pytest.mark.parametrize("typed", ["Narnia", "UTC+15", "+5:17", "(.*", " "])
def test_what_is_no_place_is_refused(typed):
    with pytest.raises(Refusal, match="do not know"):
        read_zone(typed)


async def test_the_answer_says_what_a_name_was_taken_for_and_shows_the_time_there(open_server):
    server = await open_server(me.EXTENSION)
    ann = server.people[0]
    there = server.env.now().astimezone(ZoneInfo("America/Chicago"))
    told = (await ann.slash("me reminders", time_zone="CST")).text
    assert f"it is now **{there:%H:%M}**" in told
    assert "I took CST for Chicago, Illinois, USA. If that is wrong, try" in told
    for other in re.findall("“(.*?)”", told):
        assert read_zone(other) != "America/Chicago"
    assert "Time zone: UTC−8," in (await ann.slash("me reminders", time_zone="utc-8")).text
    first = {"mumb": "Asia/Kolkata", "pst": "America/Los_Angeles", "": "Europe/London"}
    for typed, zone in first.items():
        assert (await ann.suggestions("me reminders", "time_zone", typed))[0]["value"] == zone
    for typed in ("utc-8", "gmt+2", "utc+0", "perth", "nz"):
        for offered in await ann.suggestions("me reminders", "time_zone", typed):
            assert read_zone(offered["value"]) == offered["value"]
