"""Models that act together, and how a list of them is written."""

from collections.abc import Iterable
from itertools import groupby

from rules.board import INCH, Board, gap, read_models
from rules.core.typed import name_key
from rules.free_form.battle import Battle

LINK = 2 * INCH


def chains(board: Board, numbers: Iterable[int]) -> list[list[int]]:
    """Those models, sorted into the largest groups that they can form."""
    left, found = sorted(numbers), []
    while left:
        chain = [left.pop(0)]
        for member in chain:
            linked = [n for n in left if gap(board[member], board[n]) <= LINK]
            left = [n for n in left if n not in linked]
            chain.extend(linked)
        found.append(sorted(chain))
    return found


def groups(battle: Battle, seat: int) -> list[list[int]]:
    """The largest groups among the seat's models that have yet to act."""
    return chains(battle.board(), (figure.number for figure in battle.unspent(seat)))


def spans(numbers: Iterable[int]) -> str:
    """Such as `1-4,7`."""
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    ]
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def read_own(text: str, battle: Battle, seat: int) -> tuple[int, ...]:
    """Models by number or name. A name that the seat's models share means all yet to act."""
    names = battle.names()
    own = {n: name_key(name) for n, name in names.items() if battle[n].side == seat}
    wanted = name_key(text)
    named = [n for n, name in own.items() if wanted in ("all", name, f"{name}s")]
    if named and not wanted.isdecimal():
        return tuple([n for n in named if not battle[n].acted] or named)
    return tuple(read_models(text, names))
