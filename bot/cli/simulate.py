import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any, TypeVar

from pydantic import ValidationError
from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.cli.failure import Failure
from rules.core import AnyGame, Dice, Refusal, SeededDice
from rules.core.simulation import exhibition

T = TypeVar("T")

Figures = Iterable[tuple[str, float]]


@dataclass(frozen=True)
class Trial:
    """How the matches are played, as it was typed."""

    rules: str | None = None
    options: Sequence[str] = ()
    """Each is NAME=VALUE."""
    policy: str | None = None
    seats: int | None = None
    seasons: bool = False


def simulate(
    games: Sequence[AnyGame],
    key: str,
    matches: int,
    seed: str,
    *,
    as_json: bool,
    trial: Trial | None = None,
) -> int:
    trial = trial or Trial()
    game = _pick({game.key: game for game in games}, key, "There is no game")
    play, unit = _player(game, trial), "seasons" if trial.seasons else "matches"
    progress = Console(stderr=True)
    numbers = track(
        range(matches),
        "Playing",
        console=progress,
        transient=True,
        disable=not progress.is_terminal,
    )
    try:
        finished, figures = _measure(play(SeededDice(f"{seed}:{number}")) for number in numbers)
    except Refusal as refusal:
        raise Failure(str(refusal)) from None
    if as_json:
        heading = {"game": key, "seed": seed, unit: matches, "finished": finished}
        print(json.dumps(heading | figures, indent=1))
    else:
        print(f"{key}: {finished:,} of {matches:,} {unit} finished (seed {seed})")
        table = Table("Figure", "Mean", "Median", "Count", box=None)
        for name, figure in figures.items():
            table.add_row(
                name, f"{figure['mean']:.3f}", f"{figure['median']:g}", f"{figure['count']:,}"
            )
        Console(markup=False).print(table)
    return 0 if finished == matches else 1


def _pick(known: Mapping[str, T], name: str, lack: str) -> T:
    if name not in known:
        cure = f"Pick from: {', '.join(known)}." if known else "It has none."
        raise Failure(f"{lack} called {name}. {cure}")
    return known[name]


def _player(game: AnyGame, trial: Trial) -> Callable[[Dice], Figures | None]:
    """What plays one match or season, and gives its figures if it finishes."""
    options, seats = _options(game, trial), trial.seats
    policy: Callable[[Any], Any] = game.computer
    if trial.policy:
        policy = _pick(game.policies(), trial.policy, f"{game.key} has no policy")
    if seats and not game.min_seats <= seats <= game.max_seats:
        raise Failure(f"{game.key} seats from {game.min_seats} to {game.max_seats}, not {seats}.")

    def season(dice: Dice) -> Figures | None:
        return game.season(options, seats or len(game.line_up(options, dice)), policy, dice)

    def match(dice: Dice) -> Figures | None:
        state = exhibition(game, dice, options, policy, seats)
        return None if game.outcome(state) is None else game.figures(state)

    return season if trial.seasons else match


def _options(game: AnyGame, trial: Trial) -> Any:
    adapter = game.formats.options
    base = adapter.validate_python({})
    if trial.rules:
        base = _pick(game.rule_sets(), trial.rules, f"{game.key} has no rules")
    values = adapter.dump_python(base)
    for typed in trial.options:
        name, equals, value = (part.strip() for part in typed.partition("="))
        name = name.lower().replace("-", "_")
        _pick(values, name, f"{game.key} has no option")
        if not equals:
            raise Failure(f"--option takes a value too, as in {name}=VALUE.")
        values[name] = value.lower()
    try:
        return adapter.validate_python(values)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "options"
        raise Failure(f"{where}: {fault['msg']}.") from None


def _measure(played: Iterable[Figures | None]) -> tuple[int, dict[str, Any]]:
    finished = 0
    measured: dict[str, list[float]] = defaultdict(list)
    for figures in played:
        finished += figures is not None
        for name, value in figures or ():
            measured[name].append(float(value))
    return finished, {
        name: {"mean": fmean(values), "median": median(values), "count": len(values)}
        for name, values in sorted(measured.items())
    }
