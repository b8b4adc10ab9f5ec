"""Numbers with no label: head counts, prices and profiles."""

import re

from rules.core import Refusal
from rules.mordheim.rosters.facts import Facts
from rules.mordheim.rosters.roster import STATS
from rules.mordheim.rosters.units import units_called, units_within

NUMBERS = re.compile(r"\d+(?:\.0+)?(?:[ /]+\d+(?:\.0+)?)*")
_CHEAPEST = 10
_CHEAPEST_HENCHMAN = 15
_MOST_HEROES_OF_A_TYPE = 3


def whole_numbers(text: str) -> list[int]:
    return [int(number.partition(".")[0][:6]) for number in re.findall(r"[\d.]+", text)]


def is_plural(name: str) -> bool:
    """Hans and Klaus are not, nor a Saurus."""
    word = name.rpartition(" ")[2].casefold()
    if units_called(word) or units_called(name):
        return word.endswith(("s", "men", "yz")) and not word.endswith(("ss", "us", "chaos"))
    return bool(re.fullmatch(r"\w+(?:men|ins|ies|ers|ors|[^aeiounrs]s)", word))


def place_numbers(numbers: list[int], facts: Facts) -> None:
    """They are read only where they can mean one thing."""
    stats = len(STATS)
    if len(numbers) > stats and facts.size is None and numbers[0] >= _CHEAPEST_HENCHMAN:
        numbers = numbers[1:]
    if len(numbers) >= stats:
        _place_profile(numbers, facts)
        return
    small = [number for number in numbers if number < _CHEAPEST]
    facts.priced |= len(small) < len(numbers)
    if numbers and facts.size is None and _could_count(numbers[0], facts):
        facts.size, small = numbers[0], [n for n in numbers[1:] if n < _CHEAPEST]
        if facts.size >= _CHEAPEST:
            facts.unsure.append("count")
    if small and facts.name:
        raise _unlabelled(small)


def _could_count(number: int, facts: Facts) -> bool:
    units = units_called(facts.troop) or units_within(facts.name)
    if facts.role in ("hero", "hired_sword") or "leader" in facts.traits:
        return number == 1
    if units and all(unit.role != "henchmen" for unit in units):
        return number <= (1 if units[0].leads else _MOST_HEROES_OF_A_TYPE)
    return number < (_CHEAPEST_HENCHMAN if units or is_plural(facts.name) else _CHEAPEST)


def _place_profile(numbers: list[int], facts: Facts) -> None:
    stats = len(STATS)
    if len(numbers) == stats + 2 and facts.size is None and _could_count(numbers[0], facts):
        facts.size, *numbers = numbers
    if len(numbers) == stats + 1 and facts.size is not None and facts.xp is None:
        *numbers, facts.xp = numbers
    if len(numbers) == stats or numbers[stats - 1] > 4 > numbers[stats - 2]:
        for stat, value in zip(STATS, numbers, strict=False):
            facts.set_stat(stat, value)
    if len(numbers) > stats:
        raise _unlabelled(numbers[stats:] if facts.profile else numbers)


def _unlabelled(numbers: list[int]) -> Refusal:
    return Refusal(
        f"I cannot tell what {' '.join(map(str, numbers[:12]))} stands for. Label each number, as "
        "in x3, Ld 8 or 12 xp, or give all nine from M to Ld, or start with column titles."
    )
