"""The attack that one figure makes on another, with all the traits of both."""

from typing import Any, Literal, NamedTuple

from rules.ruinquest.combat.attack import MOST_MODIFIER, Attack
from rules.ruinquest.figures.figure import Figure
from rules.ruinquest.terms import Light, Metal, Mode, Naturals, Suit, Tag, suit_of


class Setting(NamedTuple):
    """Where the fight is, and under which house rules."""

    light: Light = "overcast"
    glowline: bool = False
    naturals: Naturals = "printed"
    lunars_are_chaos: bool = False

    def tags(self, figure: Figure) -> frozenset[Tag]:
        if self.lunars_are_chaos and figure.people == "Lunars":
            return figure.tags | {"chaos"}
        return figure.tags

    def at_home(self, figure: Figure) -> bool:
        """A darkness creature in darkness, which counts towards the initiative."""
        return self.light == "darkness" and "darkness creature" in figure.tags

    def moonlit(self, figure: Figure) -> bool:
        return self.glowline and figure.people == "Lunars"


def attack_between(
    attacker: Figure, target: Figure, setting: Setting, mode: Mode = "melee", **moment: Any
) -> Attack:
    """`moment` holds the fields of Attack that the figures cannot tell, such as `backstab`."""
    tags = setting.tags(target)
    sunstruck = setting.light == "sunlight" and attacker.dreads_sunlight
    immune = target.people == "Broos" or "undead" in tags
    return Attack(
        rf=attacker.rf,
        weapon=_material(attacker, mode, setting),
        armour=_armour(target, setting),
        ranged=mode != "melee",
        two_weapons="two weapons" in attacker.traits,
        height=_height(attacker, target),
        naturals=setting.naturals,
        shield="shield" in target.traits,
        parries=target.parries,
        very_small=target.size == "very small",
        hatred=attacker.bonus("TN", tags),
        darkness=setting.light == "darkness" and not setting.at_home(attacker),
        afraid=moment.pop("afraid", False) or sunstruck,
        damage=min(attacker.bonus("damage", tags), MOST_MODIFIER),
        dodge="dodge" in target.traits,
        tough="tough" in target.traits,
        fearsome=target.fearsome and not attacker.fearsome and not attacker.unmoved_by(target),
        infects="causes disease" in attacker.traits and not immune,
        **moment,
    )


def _material(attacker: Figure, mode: Mode, setting: Setting) -> Metal:
    if mode == "spit":
        return "bronze"
    if setting.moonlit(attacker):
        return "iron"
    if mode == "shoot":
        return "lead" if "troll" in attacker.tags else "bronze"
    return attacker.weapon


def _armour(target: Figure, setting: Setting) -> Suit:
    if setting.moonlit(target):
        return suit_of(["none" if piece == "none" else "iron" for piece in target.armour])
    return target.armour


def _height(attacker: Figure, target: Figure) -> Literal[-3, 0, 3]:
    above = ("mounted" in attacker.traits) - ("mounted" in target.traits)
    low = attacker.size in ("small", "very small") or above < 0
    high = attacker.size == "very tall" or above > 0
    if low == high:
        return 0
    return 3 if high else -3
