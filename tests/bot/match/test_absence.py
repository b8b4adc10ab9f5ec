import re
from datetime import UTC, datetime

import pytest

from cogs import me
from tests.support.toy import toy

pytestmark = pytest.mark.usefixtures("few_heartbeats")


def reminders(server):
    return [message for message in server.messages if "REMINDER" in message.text]


def deadline(message):
    return int(re.search(r"<t:(\d+):R>", message.stored.content)[1])


@pytest.fixture
async def server(open_server):
    return await open_server(toy(), me.EXTENSION)


async def test_those_who_owe_are_reminded_once_halfway(race):
    ann, bo, cy, _ = race.people
    await ann.press("Stay")
    await race.wait(hours=11, minutes=59)
    assert reminders(race) == []
    await race.wait(hours=12)
    (reminder,) = reminders(race)
    assert reminder.notified == {bo.id, cy.id}
    assert deadline(reminder) == deadline(race.question)


async def test_with_no_deadline_reminders_are_daily_and_stop_after_three(server):
    ann, bo, *_ = server.people
    await server.begin("toy start", [ann, bo], deadline=0)
    await ann.press("Stay")
    sent = []
    for _ in range(4):
        await server.wait(hours=24)
        sent.append(len(reminders(server)))
    assert sent == [1, 2, 3, 3]
    assert "Over to **Bo**" in server.question.text


async def test_a_vanished_player_costs_one_day_once_and_returns_with_any_button(race):
    ann, bo, cy, _ = race.people
    await ann.press("Stay")
    await bo.press("Stay")
    await race.wait(hours=24)
    assert "Time is up for Cy" in race.question.text
    assert "Cy runs" in race.question.text
    assert race.question.pings == {ann.id, bo.id}
    assert "Standing orders played for Cy" in (await ann.slash("match log")).text
    await cy.press("Me")
    await ann.press("Stay")
    await bo.press("Stay")
    assert cy.id in race.question.pings


async def test_even_a_late_click_ends_an_absence(race):
    ann, bo, cy, _ = race.people
    old = race.question.as_posted()["Push"]
    await ann.press("Stay")
    await bo.press("Stay")
    await race.wait(hours=24)
    await cy.press_id(old)
    assert "Welcome back, Cy" in race.question.text


async def test_an_untouched_match_pauses_and_one_click_picks_it_up(race):
    ann, bo, cy, di = race.people
    await race.wait(hours=72)
    assert race.messages[-1].text.startswith("PAUSED")
    assert not any("runs" in message.text for message in race.messages)
    assert "no seat" in (await di.press("Pick it up")).text
    await bo.press("Pick it up")
    assert "3 TO GO" in race.question.text
    assert race.question.pings == {ann.id, bo.id, cy.id}
    assert deadline(race.question) == race.now + 24 * 3600


async def test_leaving_hands_over_at_once_and_the_last_to_leave_pauses_it(race):
    ann, bo, cy, _ = race.people
    note = await ann.slash("match leave")
    assert "Ann ✓" in race.question.text
    await ann.press("Me")
    await bo.slash("match leave")
    await cy.slash("match leave")
    assert race.messages[-1].text.startswith("PAUSED")
    await ann.press("Take it back", note)
    assert race.question.pings == {ann.id}


async def test_one_of_several_seats_stays_on_orders_while_its_player_plays(server):
    ann = server.people[0]
    await ann.slash("toy start")
    await ann.press("Add a runner")
    await ann.press("Begin")
    await ann.press("Rest", await ann.press("Me"))
    for _ in range(2):
        await ann.press("Stay")
        assert server.question.text.count("runs") == 1


async def test_an_outage_stops_the_clock_and_ends_in_one_reminder_each(race):
    ann, bo, cy, _ = race.people
    await ann.press("Stay")
    await race.wait(hours=2)
    await race.restart(down_for=48 * 3600)
    (reminder,) = reminders(race)
    assert reminder.notified == {bo.id, cy.id}
    assert deadline(reminder) == deadline(race.question) == race.now + 22 * 3600
    await race.wait(hours=21, minutes=59)
    assert len(reminders(race)) == 1
    assert "3 TO GO" in race.question.text
    await race.wait(minutes=1)
    assert "Time is up for Bo and Cy" in race.question.text


async def test_a_player_reminded_before_an_outage_hears_the_new_deadline(race):
    await race.wait(hours=20)
    await race.restart(down_for=48 * 3600)
    assert deadline(reminders(race)[1]) == race.now + 4 * 3600


async def test_a_quick_restart_repeats_no_reminder(race):
    await race.wait(hours=13)
    await race.restart(down_for=60)
    await race.wait(hours=11)
    assert len(reminders(race)) == 1


async def test_reminders_go_by_dm_or_not_at_all_as_each_player_wishes(race):
    ann, bo, cy, _ = race.people
    await ann.slash("me reminders", by="dm")
    await bo.slash("me reminders", by="off")
    await cy.slash("me reminders", by="dm")
    cy.close_dms()
    await race.wait(hours=13)
    assert ["REMINDER" in dm.text for dm in ann.dms] == [True]
    assert [reminder.notified for reminder in reminders(race)] == [{cy.id}]


async def test_a_player_who_is_away_is_reminded_when_they_are_back(server):
    ann, bo, *_ = server.people
    await server.begin("toy start", [ann, bo], deadline=48)
    await ann.press("Stay")
    await bo.slash("me reminders", away_until="30 hours")
    await server.wait(hours=29, minutes=59)
    assert reminders(server) == []
    await server.wait(minutes=1)
    assert len(reminders(server)) == 1


@pytest.mark.parametrize(
    ("asked", "reminded"),
    [
        (datetime(2026, 3, 28, 11, tzinfo=UTC), datetime(2026, 3, 29, 6, tzinfo=UTC)),
        (datetime(2026, 10, 24, 11, tzinfo=UTC), datetime(2026, 10, 25, 7, tzinfo=UTC)),
    ],
)
async def test_london_quiet_hours_end_at_seven_on_the_night_the_clocks_change(
    server, asked, reminded
):
    ann, bo, *_ = server.people
    await server.restart(down_for=(asked - server.env.now()).total_seconds())
    await bo.slash("me reminders", time_zone="london", quiet_hours="10pm - 7am")
    await server.begin("toy start", [ann, bo])
    await ann.press("Stay")
    await server.wait(hours=23)
    (reminder,) = reminders(server)
    assert datetime.fromisoformat(reminder.stored.timestamp).replace(microsecond=0) == reminded


async def test_a_reminder_reaches_an_archived_thread(server):
    server.channel = await server.thread()
    await server.begin("toy start", server.people[:2])
    await server.bot.get_channel(server.channel.id).edit(archived=True)
    await server.restart()
    await server.wait(hours=12)
    assert len(reminders(server)) == 1


async def test_the_others_can_agree_to_skip(race):
    ann, bo, cy, _ = race.people
    assert "waiting on you too" in (await ann.slash("match skip")).text
    await ann.press("Stay")
    await bo.press("Stay")
    await race.wait(hours=12)
    await ann.slash("match skip")
    ballot = race.question
    assert ballot.pings == {bo.id}
    assert "not for you" in (await ann.press("Agree")).text
    await bo.press("Agree")
    assert "agreed to skip Cy" in race.question.text
    assert ballot.controls == []
    assert cy.id not in race.question.pings


async def test_a_missing_organiser_does_not_keep_a_match_from_ending(race):
    _, bo, cy, _ = race.people
    await bo.press("Stay")
    await cy.press("Stay")
    race.guild.remove_member(race.people[0].member)
    await race.wait(hours=24)
    await bo.press("End the match", await bo.slash("match end"))
    assert race.over


async def test_anyone_can_clear_an_abandoned_lobby(server):
    ann, bo, *_ = server.people
    await ann.slash("toy start")
    await server.wait(hours=24)
    await bo.press("End the match", await bo.slash("match end"))
    assert "lobby is open" in (await bo.slash("toy start")).text


async def test_list_shows_matches_in_every_channel_with_those_waiting_on_me_first(race):
    ann, bo, _, di = race.people
    first = race.channel
    await ann.press("Stay")
    race.channel = second = race.guild.create_text_channel("table-2")
    await race.begin("toy start", [ann, bo])
    _, urgent, other = (await ann.slash("match list")).text.splitlines()
    assert f"/{second.id})" in urgent
    assert "waiting on you" in urgent
    assert f"/{first.id})" in other
    assert other.endswith("waiting on Bo and Cy")
    await race.auto([ann, bo])
    assert len((await ann.slash("match list")).text.splitlines()) == 2
    assert "no match" in (await di.slash("match list")).text
