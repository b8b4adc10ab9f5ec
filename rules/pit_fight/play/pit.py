"""One move being played: hits, deaths, and the blasts that they set off."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from rules.board import SMALL_BLAST, Point
from rules.core import Dice
from rules.pit_fight.equipment import BOMB_NEED
from rules.pit_fight.events import AnyEvent, Cause, Exploded, Fell, PitmasterHit
from rules.pit_fight.state import HITS_TO_SLAY, PITMASTER, Fighter, Result, State


class Hit(NamedTuple):
    victim: Fighter
    by: Fighter


class Blast(NamedTuple):
    on: int
    at: Point
    carrier: Fighter
    cause: Cause
    radius: int = SMALL_BLAST
    need: int = BOMB_NEED


def small_blast(on: Fighter, carrier: Fighter, cause: Cause, need: int = BOMB_NEED) -> Blast:
    return Blast(on.number, on.base.at, carrier, cause, need=need)


class Pit:
    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[AnyEvent] = []

    def tell(self, event: AnyEvent) -> None:
        self.events.append(event)

    def can_go_on(self, *fighters: Fighter) -> bool:
        return self.state.result is None and all(fighter.at for fighter in fighters)

    def roll_against(self, target: Fighter, by: Fighter) -> int:
        """One die. The pitmaster notices every one of them."""
        target.attacked = True
        if target.number == PITMASTER and by.number not in self.state.attackers:
            self.state.attackers += (by.number,)
        return self.dice.d6()

    def shift(self, fighter: Fighter, to: Point, *, pushed: bool = False) -> None:
        if to == fighter.at:
            return
        fighter.at = to
        fighter.moved |= not pushed
        for number in fighter.met:
            other = self.state.fighters[number]
            other.met = tuple(n for n in other.met if n != fighter.number)
        fighter.met = ()

    def resolve(self, hits: Sequence[Hit] = (), blasts: Sequence[Blast] = ()) -> None:
        """Applies hits that land together, and then the whole chain of blasts."""
        queue = deque(_by_model([*blasts, *self._apply(hits)]))
        while queue and self.state.result is None:
            queue += _by_model(self._apply(self._explode(queue.popleft())))

    def _explode(self, blast: Blast) -> list[Hit]:
        fighters, carrier = self.state.fighters, blast.carrier
        rolls = tuple(
            (base.number, self.roll_against(fighters[base.number], carrier))
            for base in self.state.board().covered(blast.at, blast.radius)
        )
        self.tell(
            Exploded(
                model=carrier.number,
                cause=blast.cause,
                at=blast.at,
                radius=blast.radius,
                need=blast.need,
                rolls=rolls,
            )
        )
        return [Hit(fighters[number], carrier) for number, die in rolls if die >= blast.need]

    def _apply(self, hits: Sequence[Hit]) -> list[Blast]:
        """Gives the death blasts."""
        state, blasts = self.state, []
        for victim, by in hits:
            if victim.number == PITMASTER:
                state.hits += 1
                state.gangs[by.seat].hits += 1
                self.tell(PitmasterHit(by=by.number, hits=state.hits))
            elif at := victim.at:
                self._fall(victim, by)
                if shell := victim.kit.death_blast:
                    blasts.append(Blast(victim.number, at, victim, "death", *shell))
        if state.hits >= HITS_TO_SLAY:
            slayers = [by for victim, by in hits if victim.number == PITMASTER]
            self._fall(state.fighters[PITMASTER], slayers[-1])
            state.result = Result(how="pitmaster", winners=tuple(sorted({f.seat for f in slayers})))
        return blasts

    def _fall(self, victim: Fighter, by: Fighter) -> None:
        self.tell(Fell(model=victim.number, by=by.number, at=victim.base.at))
        victim.at = None
        by.kills += by.seat != victim.seat
        if victim.number != PITMASTER:
            self.state.gangs[victim.seat].last_loss = self.state.activations


def _by_model(blasts: list[Blast]) -> list[Blast]:
    return sorted(blasts, key=lambda blast: (blast.on, blast.cause == "death"))
