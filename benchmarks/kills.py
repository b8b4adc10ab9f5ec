"""`kill -9` at random moments in running matches, and then an audit of all that was saved and said.

python -m benchmarks.kills

Nonces lapse at each kill. With `--history 0` the bot lacks Read Message History.
"""

import asyncio
import random

from benchmarks import rig
from tests.loopback.launcher import Bot, until
from tests.loopback.ordeal import Ordeal
from tests.loopback.world import READ_HISTORY
from tests.support.databases import opened

GAMES = ("hunt", "hunt", "hunt", "ruinquest", "arena", "pit", "toy", "toy")
"""The toy race sends secrets by DM."""


async def measure(kills: int, seed: int, history: int) -> list[bool]:
    chance = random.Random(seed)
    async with rig.stage() as (stand_in, folder):
        if not history:
            stand_in.granted &= ~READ_HISTORY
        bot = Bot(stand_in, folder, rig.GAMES)
        async with bot, opened(bot.database) as database, Ordeal(stand_in, database) as ordeal:
            for game in GAMES:
                ordeal.keep_playing(game)
            for _ in range(kills):
                # One kill in four may come while it is still making up for the last.
                if chance.random() < 0.75:
                    so_far = ordeal.moves()
                    await until(lambda before=so_far: ordeal.moves() > before)
                await asyncio.sleep(chance.uniform(0, 0.25))
                await bot.kill()
                await ordeal.after_a_kill()
                await bot.start()
            wrongs = await ordeal.audit()
            wrongs += [line for line in bot.log.splitlines() if " Fault " in line]
    print(f"{kills} kills:", ", ".join(f"{n:,} {what}" for what, n in ordeal.counts.items()))
    print(*wrongs[:20], sep="\n", end="\n" * bool(wrongs))
    rarely = 100 * ordeal.counts["visible duplicates"] <= kills
    return [
        rig.verdict("no move lost, repeated or rerolled; every letter delivered", not wrongs),
        rig.verdict("at most one visible duplicate in 100 kills", rarely),
    ]


if __name__ == "__main__":
    rig.run(measure(**vars(rig.arguments(__doc__, game=None, kills=200, seed=1, history=1))))
