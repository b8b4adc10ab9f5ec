"""A sheet's dice, kept by purpose, so that applying it again gives the same rolls."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping

from rules.core import Dice
from rules.core.seal import SealedDice

SPARE_SIDES = 2**48

Rolls = Callable[[str], Dice]
"""The dice for a purpose, such as one warrior's advances. They are all D6s."""


def d3(face: int) -> int:
    return (face + 1) // 2


class _Noted(Dice):
    def __init__(self, dice: Dice, faces: list[int]) -> None:
        self._dice, self._faces = dice, faces

    def roll(self, sides: int) -> int:
        self._faces.append(self._dice.roll(sides))
        return self._faces[-1]


class _Replayed(Dice):
    def __init__(self, faces: Iterable[int], spare: Dice) -> None:
        self._faces, self._spare = deque(faces), spare

    def roll(self, sides: int) -> int:
        return self._faces.popleft() if self._faces else self._spare.roll(sides)


def noted(dice: Dice, notes: dict[str, list[int]]) -> Rolls:
    return lambda purpose: _Noted(dice, notes.setdefault(purpose, []))


def replayed(notes: Mapping[str, Iterable[int]], spare: int) -> Rolls:
    """Any die that the sheet lacks, such as one that waited on a choice, comes from `spare`."""
    seed = str(spare).encode()
    return lambda purpose: _Replayed(notes.get(purpose, ()), SealedDice(seed, purpose, 0))
