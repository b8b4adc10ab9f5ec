"""/ruinquest attack while a table runs in the channel."""

from dataclasses import dataclass

from bot.kit.context import Desk, Play, Reply
from bot.kit.text import tidy
from cogs.ruinquest.quick.attacks import Asked
from cogs.ruinquest.table.panels.attack import targets_card
from rules.core import Refusal
from rules.ruinquest.table.actions import Assault
from rules.ruinquest.table.fight import Fight, TableView


@dataclass(frozen=True)
class TypedAttack:
    """The figures are the table's, by number, and the other options hold for this attack alone."""

    figure: int | None
    target: int | None
    asked: Asked
    label: str

    def decide(self, desk: Desk[TableView]) -> Reply:
        fight, asked = desk.view().fight, self.asked
        if self.figure is None:
            raise Refusal(
                f"{fight.called(fight.anyone(self.target).number)} is in the fight at this table, "
                "so pick its attacker from there too. /ruinquest enlist adds a newcomer."
            )
        if self.target is None:
            return targets_card(fight, fight.on_its_feet(self.figure).number)
        self._require_the_tables_terms(fight)
        mine, theirs = asked.amendments()
        assault = Assault(
            figure=self.figure,
            target=self.target,
            circumstances=asked.circumstances(),
            attacker_as=mine,
            target_as=theirs,
            label=tidy(self.label),
        )
        return Play([(desk.seat, assault)])

    def _require_the_tables_terms(self, fight: Fight) -> None:
        asked, table = self.asked.setting, fight.setting
        if asked.light not in ("overcast", table.light) or asked.glowline > table.glowline:
            raise Refusal(
                "At a table the light and the Glowline are set once, under More… "
                "Leave them out of the attack."
            )
        if asked.naturals not in ("printed", table.naturals):
            raise Refusal("This table plays 1s and 10s as printed. Leave naturals out.")
        if self.asked.times > 1:
            raise Refusal(
                "At a table each attack is its own roll. Leave times out, and press Again."
            )
