from cogs.free_form import EXTENSION


def waited_on(server, *people):
    return next(p for p in people if f"<@{p.id}>" in server.question.stored.content)


async def test_a_newcomer_plays_the_computer_to_the_end_by_the_first_button(
    open_server, fixed_seed
):
    fixed_seed("newcomer")
    server = await open_server(EXTENSION)
    ann = server.people[0]
    await ann.slash("freeform start", limit=4, board=24, rounds=2)
    await ann.press("Add a computer")
    await ann.press("Begin")
    await ann.press("Accept")
    await ann.press("Line up in front")
    assert "ROUND 1" in server.question.text and "picture.png" in server.question.files
    for _ in range(12):
        if not server.over:
            assert await ann.press(server.question.buttons[0]) is None
    assert server.over and "Down" in server.messages[-1].text


async def test_two_players_bring_forces_haggle_and_concede(open_server, fixed_seed):
    fixed_seed("haggle")
    server = await open_server(EXTENSION)
    ann, bo = server.people[:2]
    await ann.slash("freeform start", board=24)
    await ann.slash("freeform force")
    await ann.fill(force="2 Sniper, man, rifle 48")
    await bo.press("Join")
    await ann.press("Begin")
    await ann.press("Accept")
    await bo.slash("freeform force")
    await bo.fill(force="2 Gunner, large, cannon 48")
    assert server.question.pings == {ann.id, bo.id}
    await ann.press("Accept")
    await bo.press("Accept")
    await server.auto([ann, bo], until=lambda: "ROUND 1" in server.question.text)

    first = waited_on(server, ann, bo)
    second, order = (bo, "1: shoot 3 need 3") if first is ann else (ann, "3: shoot 1 need 3")
    assert "not your turn" in (await second.slash("freeform order", order=order)).text
    assert "To be agreed: **3+**" in (await first.slash("freeform order", order=order)).text
    await first.press("Confirm", first.panel)
    await server.restart()
    await second.press("Counter: 4+")
    await first.press("Dispute")
    assert "(counter on 4+)" in server.question.text and "Shots at" in server.question.text

    await second.slash("freeform order", order="concede")
    await second.press("Concede", second.panel)
    assert server.over and f"{first.name} wins" in server.messages[-1].text


async def test_a_list_is_checked_with_no_match(open_server):
    server = await open_server(EXTENSION)
    ann = server.people[0]
    await ann.slash("freeform list", limit=200)
    reply = await ann.fill(list="Rhino (35pts)", rest="Squad 170 pts", limit="200")
    assert "OVER BY 5" in reply.text and not server.messages

    file = ("list.txt", "Rhino 35pts\r\n".encode("utf-16"))
    await ann.slash("freeform list", limit=40, file=file, share=True)
    assert "5 TO SPARE" in server.messages[-1].text
