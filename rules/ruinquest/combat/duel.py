"""Two figures toe to toe until one falls.

Initiative is rolled each round. A figure splits its attack when that takes more wounds on average,
and keeps its runes to save its life.
"""

from functools import cache
from typing import NamedTuple

from rules.core import Dice
from rules.ruinquest.combat.attack import Attack
from rules.ruinquest.combat.blows import Onslaught, make_attack
from rules.ruinquest.combat.initiative import (
    Advantage,
    Initiative,
    roll_initiative,
)
from rules.ruinquest.combat.matchup import Setting, attack_between
from rules.ruinquest.combat.odds import split_if_better
from rules.ruinquest.combat.throws import Die, Reroll, Roll, Thrower, worth_saving
from rules.ruinquest.figures.figure import Figure


class Turn(NamedTuple):
    attacker: int
    onslaught: Onslaught
    left: int
    """The target's wounds afterwards."""


class Round(NamedTuple):
    initiative: Initiative
    turns: list[Turn]


class _Guard(Thrower):
    """Throws the dice against one duellist, and counts what they cost it."""

    def __init__(self, dice: Dice, side: int, figure: Figure) -> None:
        super().__init__(dice)
        self.side, self.wounds, self.runes = side, figure.wounds, list(figure.runes)
        self.diseased = False

    def throw(self, roll: Roll) -> Die:
        die = super().throw(roll)
        if self.runes and worth_saving(roll, die.face, self.wounds):
            reroll = Reroll(was=die.face, rune=self.runes.pop(0), by=self.side)
            die = Die(face=self.dice.d6(), reroll=reroll)
        if roll.purpose == "damage":
            self.wounds = max(self.wounds - roll.results[die.face - 1], 0)
        return die


class Duel:
    def __init__(self, one: Figure, other: Figure, setting: Setting) -> None:
        self.figures, self.setting = (one, other), setting
        self.advantage: Advantage = setting.at_home(one), setting.at_home(other)
        self.attack = cache(self._plan)
        """A side's attack, by whether it is diseased and the wounds that its foe has left."""

    def fight(self, dice: Dice) -> list[Round]:
        """The winner is the attacker in the last turn."""
        guards = [_Guard(dice, side, figure) for side, figure in enumerate(self.figures)]
        rounds: list[Round] = []
        while True:
            initiative = roll_initiative(self.advantage, dice)
            rounds.append(Round(initiative, []))
            for side in initiative.first, 1 - initiative.first:
                target = guards[1 - side]
                attack = self.attack(side, guards[side].diseased, target.wounds)
                onslaught = make_attack(attack, target, target.wounds)
                target.diseased |= any(blow.infected for blow in onslaught.blows)
                rounds[-1].turns.append(Turn(side, onslaught, target.wounds))
                if not target.wounds:
                    return rounds

    def _plan(self, side: int, diseased: bool, wounds: int) -> Attack:
        attacker, target = self.figures[side], self.figures[1 - side]
        attack = attack_between(attacker, target, self.setting, diseased=diseased)
        return split_if_better(attack, wounds)
