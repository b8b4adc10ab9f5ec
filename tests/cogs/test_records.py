from cogs import records
from tests.support.exports import verified_export
from tests.support.toy import toy


async def test_records_rank_scores_count_wins_and_mark_computers_and_undone_rolls(
    database_url, open_server
):
    server = await open_server(toy(), records.EXTENSION, database=database_url)
    ann, bo, *_ = server.people
    await ann.slash("records")
    assert "No match has been finished" in server.messages[-1].text

    await server.begin("toy start", [ann, bo], rounds=1)
    await ann.press("Push")
    await bo.press("Stay")
    clean = (await verified_export(ann)).outcome["party_score"]

    await bo.slash("toy start", rounds=7)
    await bo.press("Add a computer")
    await bo.press("Begin")
    await bo.press("Stay")
    await bo.slash("match undo")
    while not server.over:
        await bo.press("Stay")
    marked = (await verified_export(ann)).outcome["party_score"]

    await server.begin("toy start", [ann, bo])
    await ann.press("End the match", await ann.slash("match end"))

    await ann.slash("records", game="toy race")
    _, heading, first, second, wins, key = server.messages[-1].text.splitlines()
    assert heading == "**Toy Race** · 2 matches"
    assert first.startswith(f"1. **{marked}** by Bo,")
    assert first.endswith("🤖 ↩")
    assert second.startswith(f"2. **{clean}** by Ann and Bo,")
    assert second.endswith(">")
    assert wins == "Wins: Ann **1**"
    assert key == "🤖 with computer players · ↩ with undone rolls"
    assert "no such game" in (await ann.slash("records", game="chess")).text
