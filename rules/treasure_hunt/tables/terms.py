"""The game's small vocabularies, and the tables that have one word to a row."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Term(StrEnum):
    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


class Skill(Term):
    FIGHT = auto()
    MAGIC = auto()
    DUNGEONEERING = auto()
    SCAVENGE = auto()


class Need(Term):
    THIRST = auto()
    HUNGER = auto()
    FATIGUE = auto()


NEED_INTERVAL = {Need.THIRST: 5, Need.HUNGER: 5, Need.FATIGUE: 10}
NEED_SKILLS = {
    Need.THIRST: (Skill.MAGIC, Skill.SCAVENGE),
    Need.HUNGER: (Skill.FIGHT, Skill.DUNGEONEERING),
    Need.FATIGUE: tuple(Skill),
}


class Range(Term):
    MELEE = auto()
    REACH = auto()
    RANGED = auto()


class Arm(Term):
    """A kind of weapon, whether plain, Shoddy or magic (TH-41)."""

    BLADE = auto()
    CLUB = auto()
    SPEAR = auto()
    CROSSBOW = auto()


ARM_RANGE = {
    Arm.BLADE: Range.MELEE,
    Arm.CLUB: Range.MELEE,
    Arm.SPEAR: Range.REACH,
    Arm.CROSSBOW: Range.RANGED,
}


class Power(Term):
    CURSED = auto()
    FLOATING = auto()
    DEFLECTION = auto()
    SWIFT = auto()
    KEEN = auto()


SHIELD_POWERS = (Power.CURSED, *[Power.FLOATING] * 3, *[Power.DEFLECTION] * 2)
WEAPON_POWERS = (Power.CURSED, *[Power.SWIFT] * 3, *[Power.KEEN] * 2)


class Spell(Term):
    """In the order of the 2d6 table."""

    LIGHT = auto()
    SPEED = auto()
    HEAL = auto()
    COURAGE = auto()
    ICE = auto()
    FIRE = auto()
    SHIELD = auto()
    LIGHTNING = auto()
    PETRIFY = auto()
    PLATFORM = auto()
    TELEPORT = auto()


@dataclass(frozen=True)
class SpellType:
    effect: str
    combat_only: bool = False
    damages: bool = False
    """Such a spell also has Reach."""
    on_hero: bool = False


SPELLS = {
    Spell.LIGHT: SpellType("Light for this segment and the next 3"),
    Spell.SPEED: SpellType("One hero gains Speed", on_hero=True),
    Spell.HEAL: SpellType("One hero gains 2 HP", on_hero=True),
    Spell.COURAGE: SpellType("One hero gains Courage", on_hero=True),
    Spell.ICE: SpellType(
        "Reach; 1 damage, and the opponent is Frozen", combat_only=True, damages=True
    ),
    Spell.FIRE: SpellType(
        "Reach; 1 damage. It melts a Frozen area, also in Camp", combat_only=True, damages=True
    ),
    Spell.SHIELD: SpellType("One hero is Shielded", on_hero=True),
    Spell.LIGHTNING: SpellType(
        "Reach; 1 damage; on 4+ a second creature takes 1", combat_only=True, damages=True
    ),
    Spell.PETRIFY: SpellType("The opponent is Frozen", combat_only=True),
    Spell.PLATFORM: SpellType("This area's obstacle counts as crossed, if it can be bridged"),
    Spell.TELEPORT: SpellType("All heroes reach the surface; the game ends"),
}


class Trap(Term):
    """In the order of the d6 table."""

    FIRE_TRAP = auto()
    SPIKE_TRAP = auto()
    PETRIFICATION_TRAP = auto()
    POISON_TRAP = auto()
    SILENCE_TRAP = auto()
    RUSTING_TRAP = auto()


TRAP_EFFECTS = {
    Trap.FIRE_TRAP: "1 damage to every hero",
    Trap.SPIKE_TRAP: "1 damage to the leader",
    Trap.PETRIFICATION_TRAP: "The leader is Frozen",
    Trap.POISON_TRAP: "The leader is poisoned",
    Trap.SILENCE_TRAP: "No spells this segment [TH-66]",
    Trap.RUSTING_TRAP: "All metal in every hand is destroyed",
}

POISONED_SKILLS = dict(enumerate(Skill, start=1))
"""The Poison table's first four rows."""
POISON_TAKES_WP = 5
POISON_TAKES_HP = 6

EVEN_CHANCE = 4
"""The "on 4+" of abilities, bonuses and rewards."""
