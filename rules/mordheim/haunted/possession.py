"""Possession: who controls the victim, and every way that it ends."""

from typing import Literal

from rules.core import Dice, Event, Refusal
from rules.mordheim.battle.casualties import OutOfAction
from rules.mordheim.battle.report import Events, Report
from rules.mordheim.battle.state import Who
from rules.mordheim.haunted.state import Graveyard, Possession

Release = Literal["new_victim", "exorcised", "off_table"]
STRUGGLES = 3
BREAKS_FREE = 5


class Possessed(Event):
    kind: Literal["possessed"] = "possessed"
    who: Who
    stash: int
    controller: int
    among: tuple[int, ...]
    """The controller was drawn from these, in this order."""
    handed_on: bool = False
    """The last controller left the table."""


class Released(Event):
    kind: Literal["released"] = "released"
    who: Who
    stash: int
    cause: Release


class RecoveryRolled(Event):
    kind: Literal["recovery_rolled"] = "recovery_rolled"
    who: Who
    stash: int
    controller: int
    face: int
    result: Literal["controlled", "struggling", "free"]


def _opponents(battle: Graveyard, seat: int) -> tuple[int, ...]:
    return tuple(sorted(battle.enemies(seat) or set(battle.playing) - {seat}))


def _release(battle: Graveyard, possession: Possession, cause: Release) -> Released:
    battle.possessions.remove(possession)
    return Released(who=possession.who, stash=possession.stash, cause=cause)


def possess(battle: Graveyard, who: Who, stash: int, dice: Dice) -> Events:
    for earlier in [p for p in battle.possessions if p.phase < battle.phase]:
        yield _release(battle, earlier, "new_victim")
    among = _opponents(battle, who.warband)
    controller = dice.pick(among)
    battle.possessions.append(
        Possession(stash=stash, who=who, controller=controller, phase=battle.phase)
    )
    battle.possessed_so_far += 1
    yield Possessed(who=who, stash=stash, controller=controller, among=among)


def due_to_roll(battle: Graveyard, seat: int) -> list[Possession]:
    number = battle.turn.number if battle.turn else 0
    waiting = (p for p in battle.possessions if p.rolled_on != number)
    return [p for p in waiting if battle.every_recovery or p.who.warband == seat]


def recover(battle: Graveyard, seat: int, dice: Dice) -> Events:
    battle.mover = None
    for possession in due_to_roll(battle, seat):
        face = dice.d6()
        possession.struggling = face >= STRUGGLES
        possession.rolled_on = battle.turn.number if battle.turn else None
        if face >= BREAKS_FREE:
            battle.possessions.remove(possession)
        yield RecoveryRolled(
            who=possession.who,
            stash=possession.stash,
            controller=possession.controller,
            face=face,
            result=(
                "free"
                if face >= BREAKS_FREE
                else ("struggling" if possession.struggling else "controlled")
            ),
        )


def follow_departures(battle: Graveyard, dice: Dice) -> Events:
    for possession in list(battle.possessions):
        who = possession.who
        standing = battle.warbands[who.warband].standing(who.warrior)
        if battle.is_out(who) or (standing and battle.possessed_among(who) > standing):
            yield _release(battle, possession, "off_table")
        elif battle.warbands[possession.controller].gone:
            among = _opponents(battle, who.warband)
            possession.controller = dice.pick(among)
            yield Possessed(
                who=who,
                stash=possession.stash,
                controller=possession.controller,
                among=among,
                handed_on=True,
            )


class Recover(Report):
    """The start of a warband's recovery phase, at a table that keeps its own turns."""

    kind: Literal["recover"] = "recover"
    warband: int

    def check(self, battle: Graveyard) -> None:
        name = battle.require_playing(self.warband).name
        if battle.turn:
            raise Refusal("I make the recovery rolls as each turn begins. End the turn instead.")
        if not due_to_roll(battle, self.warband):
            raise Refusal(f"Nobody has a possession roll to make in the recovery phase of {name}.")

    def play(self, battle: Graveyard, dice: Dice) -> Events:
        return recover(battle, self.warband, dice)


class Exorcise(Report):
    """A friendly healing prayer or spell reached the warrior who took that stash."""

    kind: Literal["exorcise"] = "exorcise"
    stash: int

    def check(self, battle: Graveyard) -> None:
        battle.require_possession(self.stash)

    def play(self, battle: Graveyard, dice: Dice) -> Events:
        yield _release(battle, battle.require_possession(self.stash), "exorcised")


class FellPossessed(Report):
    """A casualty who is known to be the possessed one, even among nameless henchmen."""

    kind: Literal["fell_possessed"] = "fell_possessed"
    stash: int
    by: Who | None = None

    def _casualty(self, battle: Graveyard) -> OutOfAction:
        who = battle.require_possession(self.stash).who
        return OutOfAction(who=who if battle.warrior(who) else Who(warband=who.warband), by=self.by)

    def check(self, battle: Graveyard) -> None:
        self._casualty(battle).check(battle)

    def play(self, battle: Graveyard, dice: Dice) -> Events:
        yield from self._casualty(battle).play(battle, dice)
        yield _release(battle, battle.require_possession(self.stash), "off_table")


PossessionReport = Recover | Exorcise | FellPossessed
PossessionEvent = Possessed | Released | RecoveryRolled
