"""Seats and undo are no way round a rival."""

import pytest

from tests.support.toy import toy

pytestmark = pytest.mark.usefixtures("few_heartbeats")


@pytest.fixture
async def duel(open_server):
    """Ann has answered, and Bo has been silent for half the deadline."""
    server = await open_server(toy())
    await server.begin("toy start", server.people[:2])
    await server.people[0].press("Stay")
    await server.wait(hours=12)
    return server


async def test_an_offer_of_a_silent_rivals_seat_tells_them_and_lapses_when_they_play(duel):
    ann, bo, cy, _ = duel.people
    question = duel.question
    assert "Deadline: <t:" in duel.messages[-1].stored.content
    await ann.slash("match replace", seat="Bo", newcomer=cy.member)
    offer = duel.question
    assert offer.notified == {bo.id, cy.id}
    await bo.press("Stay", question)
    assert "no longer open" in (await cy.press("Take the seat", offer)).text
    await bo.press("Cancel", offer)
    assert offer.controls == []


async def test_a_seat_given_to_the_computer_unasked_can_be_taken_back(duel):
    ann, bo, *_ = duel.people
    await ann.slash("match replace", seat="Bo", computer=True)
    (told,) = (m for m in duel.messages if "gave your seat" in m.text)
    assert told.notified == {bo.id}
    await bo.press("Take it back", told)
    assert "Bo takes the seat" in (await ann.slash("match log")).text
    await bo.slash("match replace", computer=True)
    await bo.slash("match replace", seat="2", newcomer=bo.member)
    assert duel.question.buttons == ["Take the seat", "Cancel"]


async def test_nobody_changes_to_an_absent_rivals_side(duel):
    ann, bo, cy, _ = duel.people
    await duel.wait(hours=12)
    await ann.slash("match replace", seat="Ann", newcomer=cy.member)
    await cy.press("Take the seat")
    await cy.slash("match replace", seat="Bo")
    assert "rival's seat" in (await ann.press("Take the seat")).text
    await bo.slash("match replace", seat="Bo")
    await ann.press("Take the seat")
    assert "Ann takes the seat of Bo" in (await cy.slash("match log")).text


async def test_moving_and_undoing_does_not_put_a_deadline_off_for_ever(duel):
    bo = duel.people[1]
    for hours, asked in ((0, False), (0, False), (11, True)):
        await duel.wait(hours=hours)
        await bo.press("Stay")
        await bo.slash("match undo")
        assert ("Agree" in duel.question.buttons) == asked


async def test_undoing_after_leaving_is_coming_back(race):
    ann = race.people[0]
    await ann.press("Stay")
    await ann.slash("match leave")
    await ann.slash("match undo")
    assert ann.id in race.question.pings
