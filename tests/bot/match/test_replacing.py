from tests.support.toy import toy


async def test_a_newcomer_accepts_a_seat_and_is_given_its_secrets(open_server):
    server = await open_server(toy(has_secrets=True))
    ann, bo, cy, di = server.people
    await server.begin("toy start", [ann, bo])
    await bo.slash("match replace", newcomer=cy.member)
    offer = server.question
    assert offer.pings == {cy.id}
    assert "someone else" in (await di.press("Take the seat")).text
    assert cy.dms == []
    await cy.press("Take the seat")
    assert cy.dms[0].text == bo.dms[0].text
    assert offer.controls == []
    assert server.question.pings == {ann.id, cy.id}
    assert "no seat" in (await bo.press("Me")).text
    assert "charm" not in (await bo.slash("match log")).text


async def test_with_secrets_nobody_who_has_held_one_seat_takes_another(open_server):
    server = await open_server(toy(has_secrets=True))
    ann, bo, *_ = server.people
    await server.begin("toy start", [ann, bo])
    await bo.slash("match replace", computer=True)
    assert "has secrets" in (await ann.slash("match replace", newcomer=bo.member)).text
    question = server.question
    await ann.slash("match replace")
    assert "has secrets" in (await bo.press("Take the seat")).text
    await ann.slash("match replace", seat="2", newcomer=bo.member)
    await bo.press("Take the seat")
    assert "charm" in (await bo.press("Me", question)).text


async def test_the_computer_takes_a_seat_at_once(race):
    ann, bo, cy, _ = race.people
    await cy.slash("match replace", computer=True)
    assert "Computer takes the seat of Cy" in race.question.text
    await race.auto([ann, bo])
    assert race.over


async def test_a_player_cannot_give_away_the_seat_of_one_who_is_still_playing(race):
    _, bo, cy, di = race.people
    assert [found["name"] for found in await bo.suggestions("match replace", "seat", "c")] == [
        "3 Cy"
    ]
    for meddler in (bo, di):
        assert "still playing" in (await meddler.slash("match replace", seat="cy")).text
    assert "Which seat" in (await bo.slash("match replace", seat="nobody")).text
    await cy.slash("match leave")
    await bo.slash("match replace", seat="3")
    await di.press("Take the seat")
    assert "Di takes the seat of Cy" in race.question.text


async def test_one_seat_each_unless_the_game_allows_more(open_server):
    server = await open_server(toy(extra_seat=None))
    ann, bo, *_ = server.people
    await server.begin("toy start", [ann, bo])
    assert "one seat" in (await bo.slash("match replace", newcomer=ann.member)).text
