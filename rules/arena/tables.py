"""Bodies, masks and weapons, as the rules read them and the rule book prints them."""

from dataclasses import dataclass
from enum import StrEnum

from rules.core import Table


class Body(StrEnum):
    WOMAN = "woman"
    MAN = "man"
    BEAST = "beast"
    BIRD = "bird"
    CONSTRUCT = "construct"
    DEMON = "demon"


class Mask(StrEnum):
    MONSTER = "monster"
    JESTER = "jester"
    HEALER = "healer"
    SAVAGE = "savage"
    MONK = "monk"


class Weapon(StrEnum):
    SWORD = "sword"
    BLADE = "blade"
    WHIP = "whip"
    SHIELD = "shield"
    SPEAR = "spear"
    NET = "net"
    SAW = "saw"
    TWO_HANDED = "twohanded"
    HARPOON = "harpoon"
    PISTOL = "pistol"
    HOOK = "hook"
    HAMMER = "hammer"
    FLAIL = "flail"


@dataclass(frozen=True)
class Profile:
    weapon_skill: int
    ballistic_skill: int
    strength: int
    toughness: int
    wounds: int
    initiative: int
    attacks: int
    save: int
    special: str = ""


@dataclass(frozen=True)
class MaskRule:
    name: str
    effect: str


@dataclass(frozen=True)
class Arms:
    name: str
    effect: str
    slots: int = 1
    hand_weapon: bool = True
    reach: int = 0
    """The range of its shot in inches, if it has one."""
    strength: int = 0
    also_called: str = ""

    @property
    def shot(self) -> str:
        return f'{self.reach}" S{self.strength}' if self.reach else ""


BODIES = {
    Body.WOMAN: Profile(3, 4, 3, 3, 2, 3, 1, 5),
    Body.MAN: Profile(4, 3, 3, 3, 2, 3, 1, 5),
    Body.BEAST: Profile(3, 2, 4, 4, 2, 2, 2, 5),
    Body.BIRD: Profile(2, 4, 3, 3, 2, 4, 1, 5, "Jump Infantry"),
    Body.CONSTRUCT: Profile(2, 4, 3, 4, 2, 2, 1, 4),
    Body.DEMON: Profile(4, 2, 3, 3, 2, 4, 2, 5, "Hit and Run"),
}

MASKS = {
    Mask.MONSTER: MaskRule("Concussive", "Anyone who loses a Wound to the wearer is concussed"),
    Mask.JESTER: MaskRule(
        "It Will Not Die", "If hurt at the end of its own turn, regains 1 W on 5+"
    ),
    Mask.HEALER: MaskRule("Feel No Pain", "Cancels each unsaved wound on 5+"),
    Mask.SAVAGE: MaskRule("Hatred", "Re-rolls all melee misses while fresh"),
    Mask.MONK: MaskRule(
        "Blind", "Anyone the wearer hits tests Initiative at the end of that phase; failure blinds"
    ),
}

WEAPONS = {
    Weapon.SWORD: Arms("Sword", "Parry: once per fight round, one hit on the bearer is re-rolled"),
    Weapon.BLADE: Arms(
        "Poisoned Blade", "Shred: re-roll failed melee wound dice", also_called="Plague Blade"
    ),
    Weapon.WHIP: Arms(
        "Electrowhip", "Enemies in contact have −1 WS, attacking and defending (minimum 1)"
    ),
    Weapon.SHIELD: Arms("Shield", "Save is one better against everything", hand_weapon=False),
    Weapon.SPEAR: Arms("Spear", "+1 I while fresh", also_called="Trident"),
    Weapon.NET: Arms("Shardnet", "Enemies in contact lose one attack (minimum 1)"),
    Weapon.SAW: Arms(
        "Sawblade",
        "Roll a d6 each fight round: 1, no attacks; 2-6, that many extra. No charge bonus",
        slots=2,
        hand_weapon=False,
    ),
    Weapon.TWO_HANDED: Arms("Two Handed weapon", "+1 S in melee", slots=2, hand_weapon=False),
    Weapon.HARPOON: Arms(
        "Harpoon Gun",
        "In its own turn, fires only if the bearer has not moved, and then no charge",
        hand_weapon=False,
        reach=18,
        strength=3,
    ),
    Weapon.PISTOL: Arms(
        "Spike Pistol", "A pair fires two shots at one target", reach=12, strength=3
    ),
    Weapon.HOOK: Arms(
        "Grappling Hook",
        "Pull: a hit may drag the target into contact",
        hand_weapon=False,
        reach=12,
        strength=2,
    ),
    Weapon.HAMMER: Arms(
        "Meteor Hammer",
        "Melee hits cannot be parried. Its shot and all melee attacks are Concussive",
        reach=6,
        strength=3,
    ),
    Weapon.FLAIL: Arms(
        "Razorflail",
        "Melee hits cannot be parried. Re-roll one melee miss per fight round",
        reach=6,
        strength=3,
    ),
}

FIRING_ORDER = (Weapon.HAMMER, Weapon.PISTOL, Weapon.HARPOON, Weapon.FLAIL, Weapon.HOOK)
"""When no weapon is named, the first of these that is able to fire does."""


def printed_tables() -> dict[str, Table]:
    bodies = [["Body", "WS", "BS", "S", "T", "W", "I", "A", "Save", "Special"]]
    for body, row in BODIES.items():
        skills = row.weapon_skill, row.ballistic_skill, row.strength, row.toughness
        numbers = map(str, (*skills, row.wounds, row.initiative, row.attacks))
        bodies.append([body.title(), *numbers, f"{row.save}+", row.special])
    masks = [["Mask", "Rule", "Effect"]]
    masks += [[mask.title(), rule.name, rule.effect] for mask, rule in MASKS.items()]
    weapons = [["Weapon", "Slots", "Hand weapon", "Shot", "Effect"]]
    for arms in WEAPONS.values():
        name = f"{arms.name} or {arms.also_called}" if arms.also_called else arms.name
        hand = "yes" if arms.hand_weapon else "no"
        weapons.append([name, str(arms.slots), hand, arms.shot, arms.effect])
    return {"bodies": bodies, "masks": masks, "weapons": weapons}
