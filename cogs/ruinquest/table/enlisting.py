"""/ruinquest enlist at a table, before Begin or in mid-fight."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.kit.context import Desk, Enter, Play
from cogs.ruinquest.table.panels.lobby import Gathering, pick, warbands
from rules.core import Refusal
from rules.ruinquest.figures.figure import Figure
from rules.ruinquest.figures.warbands import Member, Warband, is_ready_made
from rules.ruinquest.skirmish.battle import SIDES
from rules.ruinquest.table.actions import Reinforce
from rules.ruinquest.table.fight import TableView


@dataclass(frozen=True)
class Enlisting:
    members: tuple[Member, ...]
    side: int | None
    keep: bool

    def in_lobby(self, lobby: Gathering) -> Enter:
        """A side's first figures take the place of a ready-made warband, unless it is kept."""
        both = warbands(lobby)
        side = self._side([[member.figure for member in band.members] for band in both]) or 0
        if is_ready_made(both[side]) and not self.keep:
            return pick(lobby, side, Warband(members=self.members))
        return pick(lobby, side, both[side].joined_by(*self.members))

    def in_fight(self, desk: Desk[TableView]) -> Play:
        fight = desk.view().fight
        side = self._side([[fighter.figure for fighter in fight.band(side)] for side in SIDES])
        if side is None:
            raise Refusal("I cannot tell which side it joins. Add side:blue or side:red.")
        return Play([(desk.seat, Reinforce(side=side, members=self.members))])

    def _side(self, bands: Sequence[Sequence[Figure]]) -> int | None:
        """The one that was named, or else the only one that has figures of its people."""
        if self.side is not None:
            return self.side
        people = self.members[0].figure.people
        kin = [side for side in SIDES if any(figure.people == people for figure in bands[side])]
        return kin[0] if len(kin) == 1 else None
