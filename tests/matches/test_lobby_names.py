from cogs.mordheim import EXTENSION


async def test_a_player_is_named_beside_an_entry_whose_name_only_begins_like_theirs(open_server):
    server = await open_server(EXTENSION)
    bo = server.people[1]
    await bo.slash("chest start")
    assert "**1** Bo\n" in server.question.text
    await bo.press("Name or roster")
    await bo.fill(name="Boris")
    assert "**1** Boris · Bo\n" in server.question.text
