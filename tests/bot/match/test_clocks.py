"""Our downtime, and our clock's mistakes, count against nobody."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from bot import clock
from bot.kit.throttle import Throttle
from bot.storage.schema import matches
from cogs import me
from tests.support.toy import toy

YEAR = 365 * clock.DAY


async def time_left(server):
    (row,) = await server.bot.database.read(select(matches.c.deadline))
    with server.env.time_context():
        return pytest.approx(row["deadline"] - clock.now(), abs=2)


@pytest.fixture
def set_clock(monkeypatch):
    true_time = clock.now
    return lambda ahead: monkeypatch.setattr(clock, "now", lambda: true_time() + ahead)


async def test_ten_minutes_cut_off_from_discord_are_given_back(race):
    await race.wait(minutes=20)
    with race.env.time_context():
        await race.bot.on_shard_disconnect(0)
    await race.wait(minutes=9)
    race.bot.host.timekeeper.connected = True
    await race.wait(minutes=1)
    assert await time_left(race) == clock.DAY - 20 * 60


@pytest.mark.parametrize("ahead", [10 * 60, YEAR, -clock.HOUR])
async def test_a_clock_that_jumps_and_is_corrected_changes_no_deadline(race, set_clock, ahead):
    await race.wait(hours=2)
    set_clock(ahead)
    await race.wait(hours=1)
    assert await time_left(race) == 21 * clock.HOUR
    set_clock(0)
    await race.wait(hours=1)
    assert await time_left(race) == 20 * clock.HOUR
    await race.wait(hours=9)
    assert sum("REMINDER" in message.text for message in race.messages) == 1


async def test_a_question_put_under_a_wrong_clock_is_set_right_even_across_a_restart(
    server, set_clock
):
    set_clock(YEAR)
    await server.wait(minutes=15)
    await server.begin("toy start", server.people[:2])
    await server.restart()
    set_clock(0)
    await server.restart()
    assert await time_left(server) == clock.DAY
    await server.wait(hours=12, minutes=1)
    assert "REMINDER" in server.messages[-1].text


def test_a_clock_set_back_an_hour_limits_nobody(set_clock):
    throttle = Throttle("asking", burst=3, every=60)
    throttle.spend(1)
    set_clock(-clock.HOUR)
    throttle.spend(1)
    assert len(throttle) == 1


async def test_a_week_down_does_not_let_strangers_end_a_match(few_heartbeats, race):
    di = race.people[3]
    await race.restart(down_for=8 * clock.DAY)
    assert "Only the organiser" in (await di.slash("match end")).text
    await race.wait(hours=7 * 24)
    assert "End the match" in (await di.slash("match end")).buttons


@pytest.mark.parametrize(("hours", "reminded"), [(12, (21, 30)), (24, (8, 0))])
async def test_a_reminder_comes_before_quiet_hours_that_would_outlast_the_deadline(
    open_server, hours, reminded
):
    server = await open_server(toy(), me.EXTENSION)
    ann, bo, *_ = server.people
    evening = datetime(2027, 1, 5, 19, tzinfo=UTC)
    await server.restart(down_for=(evening - server.env.now()).total_seconds())
    await bo.slash("me reminders", time_zone="London", quiet_hours="22:00-08:00")
    await server.begin("toy start", [ann, bo], deadline=hours)
    await ann.press("Stay")
    await server.wait(hours=hours - 1)
    (reminder,) = (message for message in server.messages if "REMINDER" in message.text)
    sent = datetime.fromisoformat(reminder.stored.timestamp)
    assert (sent.hour, sent.minute) == reminded


async def test_a_button_of_an_expired_match_says_that_it_was_erased(race, few_heartbeats):
    await race.auto(race.people[:3])
    race.settings = {"keep_finished_days": 1}
    await race.restart(down_for=25 * 3600)
    assert "has been erased" in (await race.people[0].press("Export")).text
