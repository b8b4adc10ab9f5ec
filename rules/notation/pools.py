"""Handfuls of like dice, and what can be done with them. `str` of each gives its notation."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf


@dataclass(frozen=True, slots=True)
class Die:
    name: str
    faces: Sequence[int]
    """From lowest to highest, all equally likely."""

    @classmethod
    def with_sides(cls, sides: int) -> "Die":
        return cls(f"d{sides}", range(1, sides + 1))

    @property
    def numbered(self) -> bool:
        """Its faces run from 1 with no gaps."""
        return self.faces[-1] == len(self.faces)

    def faces_meeting(self, tests: Iterable["Comparison"]) -> int:
        """How many faces meet any of the tests, without looking at a million of them."""
        met = reached = 0
        for test in sorted(tests, key=lambda test: test.low):
            start = max(reached, bisect_left(self.faces, test.low))
            reached = max(start, bisect_right(self.faces, test.high))
            met += reached - start
        return met


PERCENTILE = Die("d%", range(1, 101))
FUDGE = Die("dF", range(-1, 2))
D66 = Die("d66", tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7)))


@dataclass(frozen=True, slots=True)
class Comparison:
    """A test of one face, met from `low` to `high`."""

    sign: str
    number: int
    low: float
    high: float

    @classmethod
    def of(cls, sign: str, number: int) -> "Comparison":
        low = {"=": number, ">=": number, ">": number + 1}.get(sign, -inf)
        high = {"=": number, "<=": number, "<": number - 1}.get(sign, inf)
        return cls(sign, number, low, high)

    def __contains__(self, face: int) -> bool:
        return self.low <= face <= self.high

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"

    @property
    def brief(self) -> str:
        return str(self).removeprefix("=")


@dataclass(frozen=True, slots=True)
class Reroll:
    tests: tuple[Comparison, ...]
    once: bool

    def __contains__(self, face: int) -> bool:
        return any(test.low <= face <= test.high for test in self.tests)

    def __str__(self) -> str:
        word = "ro" if self.once else "r"
        return "".join(word + test.brief for test in self.tests)


@dataclass(frozen=True, slots=True)
class Selection:
    word: str
    """kh, kl, dh or dl."""
    number: int

    def of(self, places: range) -> range:
        """What it leaves of some places, which run from the lowest die to the highest."""
        size = self.number if self.word in ("kh", "kl") else len(places) - self.number
        return places[len(places) - size :] if self.word in ("kh", "dl") else places[:size]

    def __str__(self) -> str:
        return f"{self.word}{self.number}"


@dataclass(frozen=True, slots=True)
class Pool:
    """Each throw is rerolled, limited or exploded; then dice are kept, and counted or added."""

    count: int
    die: Die
    reroll: Reroll | None = None
    explodes: bool = False
    selections: tuple[Selection, ...] = ()
    success: Comparison | None = None
    failure: Comparison | None = None
    """Each face that meets it takes a success away."""
    explodes_on: Comparison | None = None
    """If that is not just the top face."""
    least: int | None = None
    most: int | None = None
    """A face that is past one of these counts as it."""
    rolled_for: bool = False
    """Other dice decide how many there are, and `count` is the most that there can be."""

    @property
    def kept(self) -> range:
        """The places of the dice that count, once they are sorted from lowest to highest."""
        places = range(self.count)
        for selection in self.selections:
            places = selection.of(places)
        return places

    @property
    def exploding(self) -> Comparison:
        return self.explodes_on or Comparison.of("=", self.die.faces[-1])

    def limited(self, face: int) -> int:
        face = face if self.least is None else max(face, self.least)
        return face if self.most is None else min(face, self.most)

    def successes(self, face: int) -> int:
        """What one throw adds to a count."""
        return (face in (self.success or ())) - (face in (self.failure or ()))

    def worth(self, value: int) -> int:
        """What one kept die adds. Each throw of an exploded die can be a success of its own.

        With `explodes_on`, a die's value does not tell its throws, so add their `successes`.
        """
        if self.success is None:
            return value
        if not self.explodes:
            return self.successes(value)
        top = self.die.faces[-1]
        explosions, last = divmod(value, top)
        return explosions * self.successes(top) + (last and self.successes(last))

    def __str__(self) -> str:
        parts = [
            "" if self.rolled_for else self.count,
            self.die.name,
            self.reroll or "",
            "" if self.least is None else f" mi{self.least}",
            "" if self.most is None else f" ma{self.most}",
            f" e{self.explodes_on.brief}" if self.explodes_on else "!" * self.explodes,
            *self.selections,
            self.success or "",
            f"f{self.failure.brief}" if self.failure else "",
        ]
        # A space is needed only after a letter, as in 4dF mi0.
        return re.sub(r"(?<=\d) ", "", "".join(map(str, parts))).replace("!=", "! =")


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    need: int
    reroll: Reroll | None = None

    @property
    def is_save(self) -> bool:
        """The dice that fail a save go on; at any other stage, those that pass."""
        return self.name not in ("hit", "wound")

    def pool(self, count: int, die: Die) -> Pool:
        return Pool(count, die, self.reroll, success=Comparison.of(">=", self.need))

    def __str__(self) -> str:
        return f"{self.name} {self.need}+ {self.reroll or ''}".rstrip()


@dataclass(frozen=True, slots=True)
class Chain:
    """The wargamer's roll: each stage throws one die for each that got through the last."""

    count: int
    die: Die
    stages: tuple[Stage, ...]
    rolled_for: bool = False

    def __str__(self) -> str:
        count = "" if self.rolled_for else self.count
        return " ".join([f"{count}{self.die.name}", *map(str, self.stages)])
