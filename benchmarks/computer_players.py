"""How often a game's computer player beats uniformly random legal play.

    python -m benchmarks.computer_players pit

Forces are equal. Both seats bring the same entry, and where forces are picked during play the
computer picks for both. Each seed is played twice, with the computer in either seat.
"""

import argparse
import sys
from collections import Counter
from importlib import import_module

from rules.core import AnyGame, SeededDice
from rules.core.simulation import play_out

TARGET = 0.8
GAMES = {"pit": "rules.pit_fight", "arena": "rules.arena", "ruinquest": "rules.ruinquest"}
PICKING_FORCES = {"pit": {"pick"}, "arena": {"enter"}}
"""The kinds of action that choose a force."""


def play(game: AnyGame, seed: int, computer: int) -> str:
    dice, whim = SeededDice(seed), SeededDice(f"whim {seed} {computer}")
    options = game.formats.options.validate_python({})
    entry = game.line_up(options, dice)[0]
    picking = PICKING_FORCES.get(game.key, set())

    def choose(seat, view):
        if seat == computer:
            return game.computer(view)
        action = whim.pick(game.choices(view))
        return game.computer(view) if action.kind in picking else action

    first = game.set_up(options, [entry.model_copy(deep=True) for _ in range(2)], dice)
    outcome = game.outcome(play_out(game, first.state, dice, choose))
    if outcome is None:
        return "unfinished"
    if len(outcome.winners) != 1:
        return "drawn"
    return "won" if outcome.winners == (computer,) else "lost"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    if asked.matches < 1:
        parser.error("--matches must be at least 1")

    game = import_module(GAMES[asked.game]).GAME
    results = Counter(play(game, asked.seed + n // 2, n % 2) for n in range(asked.matches))
    share = results["won"] / asked.matches
    tally = ", ".join(f"{results[how]} {how}" for how in ("won", "drawn", "lost", "unfinished"))
    print(f"{asked.game}: {tally}. The computer wins {share:.1%}; the target is {TARGET:.0%}.")
    return 0 if share >= TARGET and not results["unfinished"] else 1


if __name__ == "__main__":
    sys.exit(main())
