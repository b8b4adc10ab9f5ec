"""Taking a stash, and sharing the win."""

from fractions import Fraction
from typing import Literal

from rules.core import Chance, Dice, Event, Refusal
from rules.mordheim.battle.report import Events, Report, require_between
from rules.mordheim.battle.result import Result
from rules.mordheim.battle.state import Who
from rules.mordheim.haunted.possession import possess
from rules.mordheim.haunted.state import Graveyard

MOST_DICE = 6


class StashesCalled(Event):
    kind: Literal["stashes_called"] = "stashes_called"
    stashes: int
    crowded: bool


class StashTaken(Event):
    kind: Literal["stash_taken"] = "stash_taken"
    who: Who
    stash: int
    faces: tuple[int, ...]
    gold: int
    treasury: int


def safe_odds(dice: int) -> Fraction:
    return Fraction(5, 6) ** dice


def mean_gold(dice: int) -> Fraction:
    """A die that is not a 1 averages 4."""
    return 4 * dice * safe_odds(dice)


class TakeStash(Report):
    kind: Literal["take_stash"] = "take_stash"
    who: Who
    stash: int
    dice: int

    def check(self, battle: Graveyard) -> None:
        if self.stash not in battle.stashes:
            left = ", ".join(map(str, battle.stashes)) or "none"
            raise Refusal(f"There is no stash {self.stash} on the table. Left: {left}.")
        require_between("The number of dice", self.dice, 1, MOST_DICE)
        battle.require_standing(self.who, handy=True)
        battle.require_turn(self.who.warband)
        if battle.is_possessed(self.who):
            raise Refusal("A possessed warrior cannot take a stash. Pick another.")
        standing = battle.warbands[self.who.warband].standing(self.who.warrior)
        if standing is not None and battle.times_done(f"stash {self.who.warrior}") >= standing:
            raise Refusal("Each warrior takes one stash a turn. Pick another, or end the turn.")

    def chances(self, battle: Graveyard) -> tuple[Chance, ...]:
        return (Chance(of="safe", odds=safe_odds(self.dice)),)

    def play(self, battle: Graveyard, dice: Dice) -> Events:
        who, warband = self.who, battle.warbands[self.who.warband]
        if battle.mover != who.warband:
            battle.mover, battle.phase = who.warband, battle.phase + 1
        battle.stashes.remove(self.stash)
        battle.mark_done(f"stash {who.warrior}")
        faces = dice.pool(self.dice)
        gold = 0 if 1 in faces else sum(faces)
        warband.gold += gold
        yield StashTaken(who=who, stash=self.stash, faces=faces, gold=gold, treasury=warband.gold)
        if gold:
            battle.earn(who, "stash")
        else:
            yield from possess(battle, who, self.stash, dice)


class ShareWin(Report):
    kind: Literal["share_win"] = "share_win"

    def check(self, battle: Graveyard) -> None:
        if any(battle.enemies(seat) for seat in battle.playing):
            raise Refusal("Only allies can share the win. Report an alliance of all who are left.")

    def play(self, battle: Graveyard, dice: Dice) -> Events:
        battle.result = Result(ending="shared", winners=tuple(sorted(battle.playing)))
        yield from ()
