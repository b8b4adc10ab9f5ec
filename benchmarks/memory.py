"""The bot's memory over many moves, beside that of its libraries merely imported.

    python -m benchmarks.memory

Each match is in a new channel, with new players. One channel in fifty has its boards drawn.
"""

import asyncio
import sys

from benchmarks import rig
from tests.loopback.launcher import Bot
from tests.loopback.stand_in import StandIn

LIBRARIES = "discord.ext.commands, sqlalchemy, pydantic_settings, PIL.ImageDraw, rapidfuzz"
FLAT = 1.05
TIMES_THE_LIBRARIES = 2.0
CHANNELS = 100
READINGS = 10


async def libraries_alone() -> float:
    program = f"import {LIBRARIES}; print(flush=True); input()"
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, stdin=pipe, stdout=pipe
    )
    assert process.stdout
    await process.stdout.readline()
    megabytes = rig.megabytes(process.pid)
    await process.communicate(b"\n")
    return megabytes


def forget_the_past(stand_in: StandIn, busy: list[rig.BusyChannel]) -> None:
    stand_in.interactions.clear()
    stand_in.channels = {channel.table.channel.id: channel.table.channel for channel in busy}


async def measure(game: str, moves: int) -> list[bool]:
    libraries = await libraries_alone()
    readings, played = [], rig.Spell()
    async with rig.stage() as (stand_in, folder):
        async with Bot(stand_in, folder, rig.GAMES):
            pass
        async with Bot(stand_in, folder, rig.GAMES, cold=True) as bot:
            busy = await rig.busy_channels(stand_in, CHANNELS - 2, game)
            busy += await rig.busy_channels(stand_in, 2, "pit", pictures=True)
            for _ in range(READINGS):
                turns = [channel.move for channel in busy]
                await played.add(bot, turns, max(1, moves // READINGS // CHANNELS))
                await bot.quiet()
                forget_the_past(stand_in, busy)
                readings.append(rig.megabytes(bot.process.pid))
                print(f"After {played.done:,} moves: {readings[-1]:.1f} MB", flush=True)
    growth, times = readings[-1] / readings[READINGS // 2 - 1], max(readings) / libraries
    print(f"The libraries alone: {libraries:.1f} MB")
    return [
        rig.verdict(
            f"flat over {played.done:,} moves (the end is {growth:.3f} of half-way)", growth <= FLAT
        ),
        rig.verdict(f"under twice the libraries ({times:.2f})", times < TIMES_THE_LIBRARIES),
    ]


if __name__ == "__main__":
    rig.run(measure(**vars(rig.arguments(__doc__, moves=100_000))))
