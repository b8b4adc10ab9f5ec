"""What is agreed before the fight: the house rules, and who stands on each side."""

from collections.abc import Sequence

from rules.core import Value
from rules.ruinquest.figures.warbands import Warband, ready_made
from rules.ruinquest.terms import Light, Naturals, People


class TableOptions(Value):
    light: Light = "overcast"
    glowline: bool = False
    naturals: Naturals = "printed"
    morale: bool = True
    lunars_are_chaos: bool = False
    peoples: tuple[People, People] = ("Orlanth", "Broos")
    """Each side's ready-made warband, unless it has figures of its `own`."""
    fresh: bool = False
    own: tuple[Warband | None, Warband | None] = (None, None)


class Pick(Value):
    side: int
    warband: Warband
    order: int
    """Anyone may change either side, and the latest pick stands."""


class Picks(Value):
    """A seat is a phone, not a side. It brings whatever its player chose in the lobby."""

    picks: tuple[Pick, ...] = ()

    def also(self, side: int, warband: Warband, everyone: Sequence["Picks"]) -> "Picks":
        order = 1 + max((pick.order for each in everyone for pick in each.picks), default=0)
        others = (pick for pick in self.picks if pick.side != side)
        return Picks(picks=(*others, Pick(side=side, warband=warband, order=order)))


def warband_of(side: int, options: TableOptions, everyone: Sequence[Picks]) -> Warband:
    picks = [pick for each in everyone for pick in each.picks if pick.side == side]
    if picks:
        return max(picks, key=lambda pick: pick.order).warband
    return options.own[side] or ready_made(options.peoples[side], fresh=options.fresh)
