"""The 37 creatures, their abilities and their magic."""

from dataclasses import dataclass
from enum import auto

from rules.treasure_hunt.tables.terms import Arm, Range, Term


class Creature(Term):
    BANSHEE = auto()
    BAT = auto()
    BEETLE = auto()
    CAVE_BEAR = auto()
    CHIMERA = auto()
    CULTIST = auto()
    CYCLOPS = auto()
    DARK_DWARF = auto()
    DEEP_ELF = auto()
    DEMON = auto()
    DRAGON = auto()
    EYE_MONSTER = auto()
    FLOATING_BRAIN = auto()
    FUNGAL_BEAST = auto()
    GARGOYLE = auto()
    GHOST = auto()
    GOBLIN = auto()
    GOLEM = auto()
    GORGON = auto()
    HYDRA = auto()
    LICH = auto()
    LIZARD = auto()
    MANTICORE = auto()
    MINOTAUR = auto()
    OGRE = auto()
    ORC = auto()
    RUST_BEAST = auto()
    SKELETON = auto()
    SLIME = auto()
    SLUG = auto()
    SNAKE = auto()
    SPIDER = auto()
    TROGLODYTE = auto()
    TROLL = auto()
    WOLF = auto()
    WORM = auto()
    ZOMBIE = auto()

    @property
    def plural(self) -> str:
        return self.label[:-1] + "ves" if self.endswith("f") else self.label + "s"


class Ability(Term):
    BEAM = auto()
    BOMBER = auto()
    CASTER = auto()
    CHARGE = auto()
    FRIGHT = auto()
    PETRIFY = auto()
    POISON = auto()
    RAISE_DEAD = auto()
    REGENERATE = auto()
    RUST = auto()
    SMASH = auto()
    SORCERY = auto()
    SUMMON = auto()


ABILITIES = {
    Ability.BEAM: "After its strike does damage, on 4+ the next hero in line takes 1 [TH-46]",
    Ability.BOMBER: "Melee; each strike deals 1 to every hero instead [TH-47]",
    Ability.CASTER: "Rolls one Creature Magic spell on appearing; that spell is its strike and "
    "sets its range [TH-48]",
    Ability.CHARGE: "1 damage to the leader in the opening",
    Ability.FRIGHT: "Each hero loses 1 WP in the opening, once an encounter [TH-28]",
    Ability.PETRIFY: "Each cycle: the leader is Frozen",
    Ability.POISON: "A hero it damages is poisoned; the result is rolled the first time and "
    "reused by that creature [TH-11]",
    Ability.RAISE_DEAD: "Each cycle a creature joins the back of the line: d6 1–3 Zombie, "
    "4–6 Skeleton. Those raised die with the Lich",
    Ability.REGENERATE: "Each cycle: +1 HP, up to its maximum, while alive",
    Ability.RUST: "A hero it damages loses all metal items in hand",
    Ability.SMASH: "When it strikes, on 4+ every hero takes 1 instead",
    Ability.SORCERY: "A new Creature Magic roll for each strike [TH-44]",
    Ability.SUMMON: "If any Cultist outlives cycle 1, one Demon joins the front of the line "
    "[TH-49]",
}


class Hex(Term):
    """Creature Magic, in the order of the d6 table."""

    POISON = auto()
    FIRE = auto()
    ICE = auto()
    LIGHTNING = auto()
    PETRIFY = auto()
    RUST = auto()


@dataclass(frozen=True)
class HexType:
    range: Range
    damage: int
    strike: str


HEXES = {
    Hex.POISON: HexType(Range.MELEE, 0, "Poisons; no damage"),
    Hex.FIRE: HexType(Range.REACH, 1, "1 damage"),
    Hex.ICE: HexType(Range.REACH, 1, "1 damage and Frozen"),
    Hex.LIGHTNING: HexType(Range.REACH, 1, "1 damage; on 4+ the next hero in line takes 1"),
    Hex.PETRIFY: HexType(Range.MELEE, 0, "Frozen; no damage"),
    Hex.RUST: HexType(Range.MELEE, 0, "Destroys metal items in hand; no damage"),
}

Armament = Range | Ability


@dataclass(frozen=True)
class Profile:
    damage: int
    hp: int
    range: Range = Range.MELEE
    armament: tuple[Armament, ...] = ()
    """A d6 table, for creatures that come variously armed."""
    immune: tuple[Arm, ...] = ()
    needs_magic: bool = False
    """Immune to mundane weapons."""
    abilities: tuple[Ability, ...] = ()
    beast: bool = False
    undead: bool = False
    fire_damage: int = 1
    ruling: int | None = None


def _armed(*evenly: Armament) -> tuple[Armament, ...]:
    return tuple(armament for armament in evenly for _ in range(6 // len(evenly)))


_AS_GOBLIN = _armed(Range.RANGED, Range.MELEE, Range.REACH)

CREATURES = {
    Creature.BANSHEE: Profile(1, 2, needs_magic=True, abilities=(Ability.FRIGHT,), undead=True),
    Creature.BAT: Profile(1, 1, Range.RANGED, beast=True),
    Creature.BEETLE: Profile(1, 1, immune=(Arm.CLUB,), beast=True),
    Creature.CAVE_BEAR: Profile(2, 3, Range.REACH, beast=True),
    Creature.CHIMERA: Profile(2, 2, Range.REACH, abilities=(Ability.POISON,)),
    Creature.CULTIST: Profile(
        1, 1, armament=_armed(Range.REACH, Range.MELEE, Ability.CASTER), abilities=(Ability.SUMMON,)
    ),
    Creature.CYCLOPS: Profile(2, 3, Range.REACH, abilities=(Ability.SMASH,)),
    Creature.DARK_DWARF: Profile(1, 1, armament=_armed(Range.MELEE, Ability.BOMBER)),
    Creature.DEEP_ELF: Profile(1, 1, armament=_armed(Range.RANGED, Ability.CASTER)),
    Creature.DEMON: Profile(2, 1, needs_magic=True),
    Creature.DRAGON: Profile(3, 4, Range.RANGED, abilities=(Ability.FRIGHT,)),
    Creature.EYE_MONSTER: Profile(1, 2, Range.RANGED, abilities=(Ability.BEAM,)),
    Creature.FLOATING_BRAIN: Profile(1, 2, Range.RANGED),
    Creature.FUNGAL_BEAST: Profile(
        1, 4, abilities=(Ability.POISON, Ability.REGENERATE), fire_damage=2
    ),
    Creature.GARGOYLE: Profile(1, 3, immune=(Arm.BLADE,), ruling=42),
    Creature.GHOST: Profile(1, 1, needs_magic=True, abilities=(Ability.FRIGHT,), undead=True),
    Creature.GOBLIN: Profile(1, 1, armament=_AS_GOBLIN, ruling=43),
    Creature.GOLEM: Profile(2, 2, immune=(Arm.BLADE,)),
    Creature.GORGON: Profile(1, 2, abilities=(Ability.PETRIFY,)),
    Creature.HYDRA: Profile(2, 3, abilities=(Ability.REGENERATE,)),
    Creature.LICH: Profile(
        1, 4, Range.REACH, abilities=(Ability.SORCERY, Ability.RAISE_DEAD), undead=True, ruling=44
    ),
    Creature.LIZARD: Profile(1, 2, beast=True),
    Creature.MANTICORE: Profile(1, 3, abilities=(Ability.POISON,)),
    Creature.MINOTAUR: Profile(1, 3, abilities=(Ability.CHARGE,)),
    Creature.OGRE: Profile(2, 2),
    Creature.ORC: Profile(1, 2, armament=_AS_GOBLIN, ruling=43),
    Creature.RUST_BEAST: Profile(1, 2, abilities=(Ability.RUST,), beast=True),
    Creature.SKELETON: Profile(
        1, 1, armament=_AS_GOBLIN, immune=(Arm.BLADE, Arm.SPEAR), undead=True
    ),
    Creature.SLIME: Profile(1, 1, immune=tuple(Arm), beast=True, ruling=45),
    Creature.SLUG: Profile(1, 2, immune=(Arm.BLADE, Arm.CLUB), beast=True),
    Creature.SNAKE: Profile(1, 1, abilities=(Ability.POISON,), beast=True),
    Creature.SPIDER: Profile(1, 1, abilities=(Ability.POISON,), beast=True, ruling=42),
    Creature.TROGLODYTE: Profile(1, 1, armament=_armed(Range.RANGED, Range.REACH)),
    Creature.TROLL: Profile(2, 3, Range.REACH, abilities=(Ability.REGENERATE,)),
    Creature.WOLF: Profile(1, 1, beast=True, ruling=42),
    Creature.WORM: Profile(1, 3, beast=True),
    Creature.ZOMBIE: Profile(1, 1, immune=(Arm.BLADE,), undead=True),
}
