"""What a match's last moves cost in CPU time, beside its first.

    python -m benchmarks.late_moves

The last moves include the ending and its chronicle. The toy race has 1,000 moves and a state that
does not grow, so it shows the host's share alone.
"""

from statistics import fmean

from benchmarks import rig
from bot.__main__ import extensions
from tests.loopback.launcher import Bot
from tests.loopback.table import Table

TARGET = 2.0
MOVES = 10


async def costs_of(bot: Bot, table: Table) -> list[float]:
    costs = []
    while not table.over:
        before = rig.cpu_seconds(bot)
        await table.move()
        await bot.quiet()
        costs.append(1000 * (rig.cpu_seconds(bot) - before))
    return costs


async def measure(matches: int) -> list[bool]:
    presenters = [presenter for found in extensions() for presenter in found.presenters]
    games = [presenter.game.key for presenter in presenters if not presenter.game.at_table]
    ratios = []
    print(f"{'Game':12}{'Moves':>8}{f'First {MOVES}, ms':>15}{f'Last {MOVES}, ms':>15}{'Ratio':>8}")
    async with rig.stage() as (stand_in, folder), Bot(stand_in, folder, rig.GAMES) as bot:
        for game in (*games, "toy"):
            await (await rig.begin(stand_in, game)).finish()
            options = {"rounds": 500} if game == "toy" else {}
            played = [
                await costs_of(bot, await rig.begin(stand_in, game, **options))
                for _ in range(matches)
            ]
            ends = [(costs, min(MOVES, max(1, len(costs) // 2))) for costs in played]
            first = fmean(cost for costs, count in ends for cost in costs[:count])
            last = fmean(cost for costs, count in ends for cost in costs[-count:])
            ratios.append(last / first)
            moves = fmean(map(len, played))
            print(f"{game:12}{moves:8.0f}{first:15.2f}{last:15.2f}{last / first:8.2f}")
    return [
        rig.verdict(f"last moves cost at most {TARGET:g} times the first", max(ratios) <= TARGET)
    ]


if __name__ == "__main__":
    rig.run(measure(**vars(rig.arguments(__doc__, game=None, matches=8))))
