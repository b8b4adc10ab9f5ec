"""Dice that players can check. docs/checking-dice.md gives the recipe in words."""

import hashlib
import hmac

from rules.core.dice import Dice

_SPAN = 2**256


def seal_of(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class SealedDice(Dice):
    """The dice of one move of one match. `thrown` records each as (sides, face)."""

    def __init__(self, seed: bytes, salt: str, move: int) -> None:
        self._seed = seed
        self._prefix = f"{salt}:{move}:"
        self._counter = 0
        self.thrown: list[tuple[int, int]] = []

    def roll(self, sides: int) -> int:
        # Numbers past the last whole multiple of `sides` would favour the low faces.
        while (number := self._draw()) >= _SPAN - _SPAN % sides:
            pass
        face = number % sides + 1
        self.thrown.append((sides, face))
        return face

    def _draw(self) -> int:
        message = f"{self._prefix}{self._counter}".encode()
        self._counter += 1
        return int.from_bytes(hmac.digest(self._seed, message, "sha256"), "big")
