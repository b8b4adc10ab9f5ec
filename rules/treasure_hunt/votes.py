from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TypeVar

from rules.treasure_hunt.state import Delve

Choice = TypeVar("Choice", bound=Hashable)


def winner(delve: Delve, votes: Mapping[int, Choice]) -> Choice | None:
    """One vote a hero or shade. Marching order breaks a tie, with shades last (TH-2, CO-8)."""
    cast = [votes[seat] for seat in delve.order + delve.shades if seat in votes]
    return Counter(cast).most_common(1)[0][0] if cast else None
