"""What a roll needs, and the agreements that spare the players from haggling twice."""

from typing import Literal

from rules.core import Refusal, Value

Effect = Literal["damage", "net"]

NEEDS = range(2, 7)
MODS = range(-3, 4)
DICE = range(1, 4)


class Terms(Value):
    need: int = 4
    mod: int = 0
    dice: int = 1
    effect: Effect = "damage"

    def but(self, **changes: int | str) -> "Terms":
        return self.model_copy(update=changes)

    def checked(self, *, feat: bool = False) -> "Terms":
        """Refuses terms outside the rules, and drops those that would change nothing."""
        if self.need not in NEEDS:
            raise Refusal(f"A roll can need 2 to 6, not {self.need}.")
        if self.mod not in MODS:
            raise Refusal(f"The damage modifier runs from -3 to +3, not {self.mod:+}.")
        if self.dice not in DICE:
            raise Refusal(f"A model rolls 1 to 3 dice, not {self.dice}.")
        if feat:
            return Terms(need=self.need, dice=self.dice)
        return self.but(mod=0) if self.effect == "net" else self


class Matchup(Value):
    """What a precedent covers. Roster lines are counted through both forces, the host's first."""

    attacker: int
    weapon: int | None
    """Its place on the attacker's roster line, or None for melee."""
    target: int
    in_ruin: bool


class Precedent(Value):
    id: int
    matchup: Matchup
    terms: Terms


class AutoAccept(Value):
    """A standing order to accept mild proposals unasked."""

    need: int
    mod: int

    def covers(self, terms: Terms) -> bool:
        mild = terms.need >= self.need and terms.mod <= self.mod
        return mild and terms.effect == "damage" and terms.dice == 1
