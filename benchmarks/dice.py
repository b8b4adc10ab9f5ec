"""Rolls a second beside d20, each from the text typed to the text posted, with warm caches.

    uv run --group bench python -m benchmarks.dice

Rounds alternate between the two and are timed in CPU time, so a busy machine slows both alike.
"""

from collections.abc import Callable
from statistics import median
from time import process_time

import d20
from rich.console import Console
from rich.table import Table

from cogs.dice.roll_words import roll_and_tell
from rules.core import SeededDice

EXPRESSIONS = ("1d20+5", "4d6kh3", "10d6", "100d6")
ROUNDS = 21
SECONDS_A_ROUND = 0.04
DICE = SeededDice()


def ours(expression: str) -> str:
    return roll_and_tell(expression, DICE)[1]


def theirs(expression: str) -> str:
    return str(d20.roll(expression))


def rate(roller: Callable[[str], str], expression: str) -> float:
    rolls = 0
    start = process_time()
    while (spent := process_time() - start) < SECONDS_A_ROUND:
        for _ in range(50):
            roller(expression)
        rolls += 50
    return rolls / spent


def main() -> None:
    table = Table("Roll", "Gamewarden /s", "d20 /s", "Ratio", "Worst round", "Best round")
    for expression in EXPRESSIONS:
        ours(expression)
        theirs(expression)
        rounds = [(rate(ours, expression), rate(theirs, expression)) for _ in range(ROUNDS)]
        ratios = [our / their for our, their in rounds]
        table.add_row(
            expression,
            *(f"{median(rates):,.0f}" for rates in zip(*rounds, strict=True)),
            *(f"{figure(ratios):.1f}" for figure in (median, min, max)),
        )
    Console().print(table)


if __name__ == "__main__":
    main()
