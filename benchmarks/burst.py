"""Clicks that all come at once, each in its own match, against Discord's three seconds.

    python -m benchmarks.burst

The first wave finds a freshly started bot, and asks for a board each. The second, in as many other
matches, comes while those boards are being drawn.
"""

import asyncio
from collections.abc import Sequence
from statistics import median

from benchmarks import rig
from tests.loopback.launcher import Bot, until
from tests.loopback.table import Table
from tests.loopback.world import INVITED, Interaction

DEADLINE = 3.0
BOARD_GAME = "ruinquest"


async def click_all(tables: Sequence[Table]) -> list[Interaction]:
    return [await table.press(table.owing, "Auto") for table in tables]


async def acknowledged(clicks: Sequence[Interaction]) -> list[float]:
    await until(lambda: all(click.acknowledged_after for click in clicks), patience=300)
    return [click.acknowledged_after for click in clicks]


async def measure(game: str, clicks: int) -> list[bool]:
    async with rig.stage() as (stand_in, folder), Bot(stand_in, folder, rig.GAMES) as bot:
        boards = [busy.table for busy in await rig.busy_channels(stand_in, clicks, BOARD_GAME)]
        others = [busy.table for busy in await rig.busy_channels(stand_in, clicks, game)]
        await bot.quiet()
        await bot.kill()
        await bot.start()
        for table in boards:
            table.channel.permissions = INVITED
        since = {table: table.position for table in (*boards, *others)}

        def drawn() -> int:
            return sum(bool(table.question.files) for table in boards)

        first = await click_all(boards)
        await until(lambda: drawn() >= 3)
        second = await click_all(others)
        waits = {"First wave": await acknowledged(first), "Second": await acknowledged(second)}
        drawn_meanwhile = drawn()
        await asyncio.gather(*(table.moved_on(at, 600) for table, at in since.items()))
        all_posted = asyncio.get_running_loop().time() - first[0].sent

    for name, seconds in waits.items():
        print(
            f"{name}: {clicks} acknowledged in a median {median(seconds):.2f} s and at worst "
            f"{max(seconds):.2f} s, which is {max(seconds) / DEADLINE:.2f} of the deadline"
        )
    print(
        f"{drawn_meanwhile} of {drawn()} boards had been drawn by the last acknowledgement. "
        f"Every move was posted after {all_posted:.1f} s."
    )
    missed = sum(wait >= DEADLINE for seconds in waits.values() for wait in seconds)
    return [rig.verdict(f"no click misses the deadline ({missed} did)", not missed)]


if __name__ == "__main__":
    rig.run(measure(**vars(rig.arguments(__doc__, clicks=500))))
