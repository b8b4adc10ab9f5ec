"""How well a delve went (CO-10)."""

from enum import auto

from rules.treasure_hunt.state import Delve
from rules.treasure_hunt.tables.terms import Term


class Grade(Term):
    """Worst first."""

    LOST_BELOW = auto()
    EMPTY_HANDED = auto()
    SLIM_PICKINGS = auto()
    A_FAIR_HAUL = auto()
    A_RICH_HAUL = auto()
    THE_STUFF_OF_SONGS = auto()

    @property
    def label(self) -> str:
        return "Empty-handed" if self is Grade.EMPTY_HANDED else super().label.capitalize()


WEALTH_A_HERO = {Grade.THE_STUFF_OF_SONGS: 6, Grade.A_RICH_HAUL: 4, Grade.A_FAIR_HAUL: 2}


def grade(delve: Delve) -> Grade:
    if not delve.order:
        return Grade.LOST_BELOW
    wealth, heroes = sum(map(delve.haul, delve.party)), len(delve.taking_part)
    reached = (grade for grade, least in WEALTH_A_HERO.items() if wealth >= least * heroes)
    return next(reached, Grade.SLIM_PICKINGS if wealth else Grade.EMPTY_HANDED)
