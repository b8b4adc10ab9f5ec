"""Made-up warbands, and the reports that their players might make, for matches with no people."""

from collections.abc import Iterable, Iterator

from rules.core import Dice
from rules.mordheim.base_game.harm import Armour
from rules.mordheim.battle.carrying import Carry, CarryOff, Drop
from rules.mordheim.battle.casualties import OutOfAction, Rout, RoutTest, StrikeCasualty, StrikeRout
from rules.mordheim.battle.report import Report
from rules.mordheim.battle.state import Battle, Carrier, Who
from rules.mordheim.battle.turns import CorrectTurn, EndTurn, RollDeployment, RollFirstTurn
from rules.mordheim.battle.warbands import Ally, Credit, Muster
from rules.mordheim.rosters.roster import Profile, Roster, Warrior

HUMAN: Profile = {"M": 4, "S": 3, "T": 3, "W": 1, "I": 3, "Ld": 7}
NAMES = (
    "Reiklanders",
    "Skaven",
    "Undead",
    "Sisters",
    "Witch Hunters",
    "Possessed",
    "Middenheimers",
    "Marienburgers",
)
WARRIORS = (
    Warrior(
        name="Captain",
        profile=HUMAN | {"Ld": 8},
        xp=20,
        armour=Armour(save=6, helmet=True),
        traits=("leader",),
    ),
    Warrior(name="Champion", profile=HUMAN, xp=8),
    Warrior(name="Swordsmen", role="henchmen", size=5, profile=HUMAN, xp=0),
    Warrior(name="Ogre", role="hired_sword", xp=0, traits=("large",)),
)


def line_up(dice: Dice) -> list[Roster]:
    """Small games more often than large, and about half the warbands with no roster."""
    count = dice.pick((2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8))
    return [Roster(name=name, warriors=dice.pick((WARRIORS, ()))) for name in NAMES[:count]]


def warriors_of(battle: Battle, seat: int) -> list[Who]:
    numbers: list[int | None] = [*battle.warbands[seat].on_table()]
    return [Who(warband=seat, warrior=number) for number in numbers or [None]]


def candidates(battle: Battle, seat: int) -> Iterator[Report]:
    warband, own = battle.warbands[seat], warriors_of(battle, seat)
    yield from (RollDeployment(), RollFirstTurn(), EndTurn(warband=seat))
    for other in [other for other in battle.playing if other != seat][:2]:
        yield OutOfAction(who=warriors_of(battle, other)[-1], by=own[0])
        yield OutOfAction(who=own[0], by=Who(warband=other))
        yield Ally(warbands=(seat, other), allied=other not in warband.allies)
    yield CorrectTurn(warband=battle.playing[0])
    if warband.shaken:
        yield RoutTest(warband=seat, leadership=battle.rout_leadership(seat) or HUMAN["Ld"])
        yield Rout(warband=seat, how="voluntary")
    if not warband.ids:
        yield Muster(warband=seat, roster=Roster(name=warband.name, warriors=WARRIORS))
    yield from (StrikeCasualty(warband=seat, casualty=c.id) for c in warband.casualties[-1:])
    yield from (Credit(deed=deed.id, who=own[-1]) for deed in warband.deeds[-1:])
    yield from (StrikeRout(warband=s) for s in battle.seating if battle.warbands[s].gone)


def play_turn(battle: Battle, plan: Iterable[Report]) -> Iterator[Report]:
    if not battle.turn:
        yield from (RollDeployment(), RollFirstTurn())
        return
    seat = battle.turn.warband
    if battle.turn.stage == "rout_test":
        yield RoutTest(warband=seat, leadership=battle.rout_leadership(seat) or HUMAN["Ld"])
    yield from plan
    yield EndTurn(warband=seat)


def chest_reports(battle: Battle, seat: int) -> Iterator[Report]:
    if battle.chest:
        carriers = tuple(Carrier(warrior=who.warrior) for who in warriors_of(battle, seat))
        yield from (Carry(warband=seat, carriers=carriers[:count]) for count in (1, 2))
        yield from (Drop(), CarryOff(warband=seat))


def run_for_it(battle: Battle, seat: int) -> Iterator[Report]:
    """The chest's finders, or their heirs, take it up and make off with it unopposed."""
    if chest := battle.chest:
        theirs = chest.found_by == seat or chest.found_by not in battle.playing
        if chest.holder == seat:
            yield CarryOff(warband=seat)
        elif chest.holder is None and theirs:
            yield Carry(warband=seat)
