import json
from copy import copy

from tests.loopback.launcher import Bot, until
from tests.loopback.table import Table


async def test_fifty_clicks_on_one_button_make_one_move(bot, table):
    await table.move()
    drawn, bo = copy(table.question), table.owing
    clicks = [await table.press(bo, "Push", as_drawn=drawn) for _ in range(50)]
    await until(lambda: sum(bool(click.replies) for click in clicks) == 49)
    await bot.quiet()
    assert all(click.acknowledged_after for click in clicks)
    assert bot.sql("SELECT seat FROM log WHERE cause = 'player'") == [(0,), (1,)]
    assert sum("2 TO GO" in text for text in table.channel.shown) == 1


async def test_fifty_starts_in_one_channel_open_one_lobby(stand_in, bot):
    table = Table(stand_in)
    starts = [await table.slash(person, "toy start") for person in table.people * 25]
    await until(lambda: all(start.replies for start in starts))
    await bot.quiet()
    assert sum("already has a match" in start.replies[0].text for start in starts) == 49
    assert len(table.channel.messages) == 1


def delve(bot):
    return json.loads(bot.sql("SELECT state FROM matches WHERE live_channel")[0][0])


def both_in_camp(state):
    return state["asking"] == "camp" and len(state["order"]) == 2


async def test_two_heroes_taking_one_potion_make_one_owner(stand_in, tmp_path):
    async with Bot(stand_in, tmp_path, ["cogs.treasure_hunt"]) as bot:
        table = await Table(stand_in).begin("hunt")
        while table.over or not both_in_camp(delve(bot)):
            await (table.begin("hunt") if table.over else table.move())
        state = delve(bot)
        state["floor"] = [{"id": 9999, "kind": "heal_potion"}]
        for hero in state["heroes"]:
            hero["pack"] = [{"id": 9000 + hero["seat"], "kind": "canteen"}]
        bot.sql("UPDATE matches SET state = ? WHERE live_channel", json.dumps(state))

        packs = {who: await table.reply_to(table.slash(who, "hunt pack")) for who in table.people}
        grabs = [await table.press(who, "Take Heal Potion", pack) for who, pack in packs.items()]
        await until(lambda: all(grab.replies for grab in grabs))
        state = delve(bot)
    heaps = [hero[part] for hero in state["heroes"] for part in ("hands", "pack")]
    assert sum(item["potion"] == "heal_potion" for heap in heaps for item in heap) == 1
    assert state["floor"] == []
    assert "Fault" not in bot.log
