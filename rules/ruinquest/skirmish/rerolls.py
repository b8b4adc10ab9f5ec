"""Runes spent on rerolls, by standing order or by asking."""

from rules.core import Dice
from rules.ruinquest.combat.throws import Die, Purpose, Reroll, Roll, Thrower, worth_saving
from rules.ruinquest.skirmish.battle import Asked, Fighter, Rerolling
from rules.ruinquest.terms import Rune


class Pause(Exception):
    """A task cannot go on without an answer. Apart from spending runes, it has changed nothing."""

    def __init__(self, asked: Asked) -> None:
        super().__init__(asked.kind)
        self.asked = asked


class TapedThrower(Thrower):
    """Records each die and each decision about it, and plays them back when a task starts again."""

    def __init__(
        self,
        dice: Dice,
        tape: list[Die],
        roller: Fighter | None = None,
        target: Fighter | None = None,
    ) -> None:
        super().__init__(dice)
        self._tape, self._read = tape, 0
        self._roller, self._target = roller, target
        self.earlier: list[tuple[Purpose, int]] = []

    def throw(self, roll: Roll) -> Die:
        if self._target and roll.purpose == "damage":
            telling = tuple(min(wounds, self._target.wounds) for wounds in roll.results)
            roll = roll._replace(results=telling)
        die = self.fresh(len(roll.results))
        for bearer in filter(None, (self._roller, self._target)):
            die = self.offer(roll, die, bearer)
        self.earlier.append((roll.purpose, die.face))
        return die

    def fresh(self, sides: int) -> Die:
        if self._read == len(self._tape):
            self._tape.append(Die(face=self.dice.roll(sides)))
        return self._next()

    def offer(self, roll: Roll, die: Die, bearer: Fighter | None) -> Die:
        """The die as it stands once the bearer has had its chance to reroll it."""
        if self._read == len(self._tape):
            able = bearer and bearer.runes and not die.reroll
            self._tape.append(self._decide(roll, die, bearer) if bearer and able else die)
        return self._next()

    def _next(self) -> Die:
        self._read += 1
        return self._tape[self._read - 1]

    def _decide(self, roll: Roll, die: Die, bearer: Fighter) -> Die:
        if bearer.orders == "ask":
            asked = Rerolling(
                side=bearer.side,
                figure=bearer.number,
                roll=roll,
                face=die.face,
                roller=(self._roller or bearer).number,
                target=self._target.number if self._target else None,
                earlier=tuple(self.earlier),
            )
            if asked.better_faces:
                raise Pause(asked)
        endangered = bearer is self._target and worth_saving(roll, die.face, bearer.wounds)
        if bearer.orders == "save" and endangered:
            return reroll(roll, die.face, bearer, bearer.runes[0], self.dice)
        return die


def reroll(roll: Roll, face: int, bearer: Fighter, rune: Rune, dice: Dice) -> Die:
    bearer.spend(rune)
    spent = Reroll(was=face, rune=rune, by=bearer.number)
    return Die(face=dice.roll(len(roll.results)), reroll=spent)
