"""One gladiator's turn in progress: what the rules remember until it ends, and no longer."""

from rules.arena.attack import attack
from rules.arena.blows import Blow
from rules.arena.events import ArenaEvent, Attacked, BlindTested, Recovered
from rules.arena.state import Gladiator, StandingOrders, State
from rules.core import Dice


class Turn:
    def __init__(self, state: State, dice: Dice) -> None:
        self.arena = arena = state.arena
        self.dice = dice
        self.active = active = arena[arena.active]
        self.events: list[ArenaEvent] = []
        self.fresh = {each.number for each in arena.living if not arena.opponents(each)}
        self.charged: int | None = None
        """The enemy that the active gladiator reached by a charge or a pull."""
        self.swooped = False
        """It charged in a way that earns Hammer of Wrath."""
        self._seats = state.seats
        self._dazzled: set[int] = set()
        # Conditions that this turn will end, unless they are inflicted afresh.
        self._coming_round = {active.number} if active.concussed else set()
        self._sight_returns = active.blinded

    @property
    def decided(self) -> bool:
        return len(self.arena.living) <= 1

    def orders_of(self, gladiator: Gladiator) -> StandingOrders:
        return self._seats[gladiator.seat].orders

    def in_sequence(self) -> list[Gladiator]:
        """The living in turn order, starting from the active gladiator."""
        return sorted(self.arena.living, key=lambda each: each.number < self.active.number)

    def joins_fight(self, fighter: Gladiator) -> None:
        fighter.fought = True
        if fighter.concussed:
            self._coming_round.add(fighter.number)

    def strike(
        self, attacker: Gladiator, target: Gladiator, blow: Blow, initiative: int | None = None
    ) -> Attacked:
        struck = attack(attacker, target, blow, self.dice, initiative)
        self.events.append(struck)
        if struck.concussed:
            self._coming_round.discard(target.number)
        if struck.hits and blow.blinding:
            self._dazzled.add(target.number)
        return struck

    def remove_slain(self) -> None:
        self.arena.remove([each for each in self.arena.living if not each.wounds])

    def test_blindness(self) -> None:
        """Tests everyone whom a Monk has hit in the phase that is ending."""
        for victim in self.arena.living:
            if victim.number in self._dazzled:
                face, initiative = self.dice.d6(), victim.initiative
                self.events.append(
                    BlindTested(number=victim.number, face=face, initiative=initiative)
                )
                if face > initiative:
                    victim.blinded = True
                    self._sight_returns &= victim is not self.active
        self._dazzled.clear()

    def expire_conditions(self) -> None:
        for gladiator in self.arena.living:
            if gladiator.number in self._coming_round:
                gladiator.concussed = False
                self.events.append(Recovered(number=gladiator.number, condition="concussed"))
        if self._sight_returns and self.active.alive:
            self.active.blinded = False
            self.events.append(Recovered(number=self.active.number, condition="blinded"))
