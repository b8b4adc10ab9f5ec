"""Who turns up, and how they are armed."""

from rules.core import Dice
from rules.treasure_hunt.events import EncounterRolled
from rules.treasure_hunt.referee import Referee
from rules.treasure_hunt.state import Area, Fight, Foe
from rules.treasure_hunt.tables.areas import FAMILIES
from rules.treasure_hunt.tables.creatures import CREATURES, HEXES, Ability, Creature, Hex
from rules.treasure_hunt.tables.groups import GROUPS, Family
from rules.treasure_hunt.tables.terms import Range


class _Noted(Dice):
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.faces: list[int] = []

    def roll(self, sides: int) -> int:
        self.faces.append(self._dice.roll(sides))
        return self.faces[-1]


def encounter_need(area: Area, *, wandering: bool) -> int | None:
    rating = area.type.encounter
    return None if rating is None else rating + wandering


def roll_encounter(referee: Referee, *, wandering: bool) -> bool:
    """Lines up a fight, if anything comes."""
    state, dice = referee.state, referee.dice
    need = encounter_need(state.here, wandering=wandering)
    if need is None:
        return False
    face = dice.d6()
    if face < need:
        referee.tell(EncounterRolled(face=face, need=need))
        return False
    family, row, faces = roll_row(dice, state.here)
    fight, shown = line_up(referee, family, row)
    foes = tuple(foe.tag for foe in fight.line)
    referee.tell(
        EncounterRolled(face=face, need=need, group_faces=faces, foes=foes, line_faces=shown)
    )
    return True


def line_up(referee: Referee, family: Family, row: int) -> tuple[Fight, tuple[int, ...]]:
    """The fight, and the dice that it took."""
    state, dice = referee.state, _Noted(referee.dice)
    creatures = roll_group(dice, family, row, len(state.order))
    extra_hp = state.lair.realm.extra_hp if state.lair else 0
    state.fight = fight = Fight(family=family, extra_hp=extra_hp)
    for creature in creatures:
        fight.line.append(new_foe(dice, fight, creature, alone=creatures.count(creature) == 1))
    fight.lowest_hp = sum(foe.hp for foe in fight.line)
    state.fights += 1
    return fight, tuple(dice.faces) if state.options.revised else ()


def raise_one(referee: Referee, fight: Fight, creature: Creature) -> tuple[Foe, tuple[int, ...]]:
    """A creature for the back of the line, and the dice that armed it."""
    dice = _Noted(referee.dice)
    risen = new_foe(dice, fight, creature)
    risen.raised = True
    return risen, tuple(dice.faces) if referee.state.options.revised else ()


def roll_row(dice: Dice, area: Area) -> tuple[Family, int, tuple[int, ...]]:
    """The table, its row, and the dice that chose them."""
    family, faces = area.type.family, dice.pool(0)
    if family is None:
        faces = dice.pool(1)
        family = FAMILIES[area.site][faces[0] - 1]
    if area.type.group_row:
        return family, area.type.group_row, faces
    row = dice.pool(2)
    return family, sum(row), faces + row


def roll_group(dice: Dice, family: Family, row: int, heroes: int) -> list[Creature]:
    return [
        band.creature
        for band in GROUPS[family][row - 2].bands(heroes)
        for _ in range(band.fixed + (dice.roll(band.die) if band.die else 0))
    ]


def roll_hex(dice: Dice) -> tuple[Hex, int]:
    face = dice.d6()
    return list(Hex)[face - 1], face


def new_foe(dice: Dice, fight: Fight, creature: Creature, *, alone: bool = False) -> Foe:
    profile = CREATURES[creature]
    number = 0 if alone else 1 + sum(foe.creature is creature for foe in fight.line)
    foe = Foe(
        id=len(fight.line),
        creature=creature,
        number=number,
        hp=profile.hp + fight.extra_hp,
        range=profile.range,
        extra_hp=fight.extra_hp,
    )
    if profile.armament:
        armament = profile.armament[dice.d6() - 1]
        if isinstance(armament, Range):
            foe.range = armament
        elif armament is Ability.BOMBER:
            foe.bomber = True
        else:
            foe.hex, _ = roll_hex(dice)
            foe.range = HEXES[foe.hex].range
    return foe
