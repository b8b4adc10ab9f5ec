"""What every task works with: the state, the dice, and the story so far."""

from dataclasses import dataclass, field

from rules.core import Dice
from rules.ruinquest.skirmish.battle import Battle, Fighter
from rules.ruinquest.skirmish.events import Happening
from rules.ruinquest.skirmish.rerolls import TapedThrower
from rules.ruinquest.skirmish.state import State


@dataclass
class Play:
    state: State
    dice: Dice
    events: list[Happening] = field(default_factory=list)

    @property
    def battle(self) -> Battle:
        return self.state.battle

    def tell(self, event: Happening) -> None:
        self.events.append(event)

    def thrower(self, roller: Fighter | None = None, target: Fighter | None = None) -> TapedThrower:
        """A task takes one at most, since they would share a tape."""
        return TapedThrower(self.dice, self.state.tape, roller, target)

    def wound(self, target: Fighter, wounds: int, attacker: Fighter) -> None:
        target.wounds = max(target.wounds - wounds, 0)
        if not target.wounds:
            target.fate = "slain"
            self.battle.sides[target.side].mourn(attacker)
