import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import Any

from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.cli.failure import Failure
from rules.core import AnyGame, SeededDice
from rules.core.simulation import exhibition


def simulate(games: Sequence[AnyGame], key: str, matches: int, seed: str, *, as_json: bool) -> int:
    game = next((game for game in games if game.key == key), None)
    if game is None:
        raise Failure(
            f"There is no game called {key}. Pick from: {', '.join(g.key for g in games)}."
        )
    progress = Console(stderr=True)
    numbers = track(
        range(matches),
        "Playing",
        console=progress,
        transient=True,
        disable=not progress.is_terminal,
    )
    finished, figures = _measure(game, seed, numbers)
    if as_json:
        print(
            json.dumps(
                {"game": key, "seed": seed, "matches": matches, "finished": finished} | figures,
                indent=1,
            )
        )
    else:
        print(f"{key}: {finished:,} of {matches:,} matches finished (seed {seed})")
        table = Table("Figure", "Mean", "Median", "Count", box=None)
        for name, figure in figures.items():
            table.add_row(
                name, f"{figure['mean']:.3f}", f"{figure['median']:g}", f"{figure['count']:,}"
            )
        Console(markup=False).print(table)
    return 0 if finished == matches else 1


def _measure(game: AnyGame, seed: str, numbers: Iterable[int]) -> tuple[int, dict[str, Any]]:
    finished = 0
    measured: dict[str, list[float]] = defaultdict(list)
    for number in numbers:
        state = exhibition(game, SeededDice(f"{seed}:{number}"))
        if game.outcome(state) is not None:
            finished += 1
            for name, value in game.figures(state):
                measured[name].append(float(value))
    return finished, {
        name: {"mean": fmean(values), "median": median(values), "count": len(values)}
        for name, values in sorted(measured.items())
    }
