"""Two processes on one PostgreSQL database, with one killed and restarted midway.

.ci/with-postgres python -m benchmarks.shards
"""

import asyncio
import sys
import time

from benchmarks import rig
from tests.loopback.launcher import Bot
from tests.loopback.ordeal import Ordeal
from tests.support.databases import POSTGRES, new_postgres_database, opened

TABLES_A_SHARD = 5
PAUSE = 1.0
"""Seconds without a move that count as a pause."""


async def watch(ordeal: Ordeal, phase: str, seconds: float) -> float:
    """Prints each shard's moves, and gives shard 0's longest wait between two."""
    before = [ordeal.moves(shard) for shard in (0, 1)]
    began = moved_at = time.monotonic()
    moves, longest = before[0], 0.0
    while (now := time.monotonic()) < began + seconds:
        longest = max(longest, now - moved_at)
        if ordeal.moves(0) > moves:
            moves, moved_at = ordeal.moves(0), now
        await asyncio.sleep(0.005)
    rates = [(ordeal.moves(shard) - before[shard]) / seconds for shard in (0, 1)]
    print(f"{phase:20}{rates[0]:12.0f}{rates[1]:12.0f}{longest:20.2f}")
    return longest


async def measure(game: str, seconds: int) -> list[bool]:
    async with rig.stage() as (stand_in, folder), new_postgres_database() as url:
        steady, mortal = (
            Bot(stand_in, folder, rig.GAMES, database_url=url, shard_count=2, shard_ids=shard)
            for shard in (0, 1)
        )
        async with steady, mortal, opened(url) as database, Ordeal(stand_in, database) as ordeal:
            for shard in (0, 1) * TABLES_A_SHARD:
                ordeal.keep_playing(game, shard)
            await asyncio.sleep(3)
            print(f"{'Moves a second':20}{'Shard 0':>12}{'Shard 1':>12}{'Longest gap in 0, s':>20}")
            gaps = [await watch(ordeal, "Both up", seconds)]
            await mortal.kill()
            gaps.append(await watch(ordeal, "Shard 1 killed", seconds))
            await ordeal.after_a_kill()
            restarting = asyncio.create_task(mortal.start())
            gaps.append(await watch(ordeal, "Shard 1 restarted", seconds))
            await restarting
            wrongs = await ordeal.audit()
    print(
        ", ".join(f"{number:,} {what}" for what, number in ordeal.counts.items()), *wrongs, sep="\n"
    )
    return [
        rig.verdict("each move once, and each letter at least once", not wrongs),
        rig.verdict(f"the other shard never waits {PAUSE:g} s", max(gaps) < PAUSE),
    ]


if __name__ == "__main__":
    if not POSTGRES:
        sys.exit("It needs PostgreSQL: .ci/with-postgres python -m benchmarks.shards")
    rig.run(measure(**vars(rig.arguments(__doc__, seconds=10))))
