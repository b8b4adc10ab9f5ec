"""A gladiator's body, mask and weapons, and the builds that come ready-made."""

from itertools import combinations

from rules.arena.tables import BODIES, FIRING_ORDER, WEAPONS, Body, Mask, Profile, Weapon
from rules.core import Dice, Refusal, Table, Value

SLOTS = 2


class Build(Value):
    body: Body
    mask: Mask
    weapons: tuple[Weapon, ...] = ()

    @property
    def profile(self) -> Profile:
        return BODIES[self.body]

    @property
    def save(self) -> int:
        return self.profile.save - (Weapon.SHIELD in self.weapons)

    @property
    def melee_strength(self) -> int:
        return self.profile.strength + (Weapon.TWO_HANDED in self.weapons)

    @property
    def attacks(self) -> int:
        """Before charging, a Sawblade or an enemy's Shardnet."""
        hand_weapons = sum(WEAPONS[weapon].hand_weapon for weapon in self.weapons)
        return self.profile.attacks + (hand_weapons == 2)

    @property
    def can_be_parried(self) -> bool:
        return Weapon.HAMMER not in self.weapons and Weapon.FLAIL not in self.weapons

    @property
    def guns(self) -> list[Weapon]:
        return [weapon for weapon in FIRING_ORDER if weapon in self.weapons]

    def check(self) -> None:
        for weapon in self.weapons:
            if weapon is not Weapon.PISTOL and self.weapons.count(weapon) > 1:
                raise Refusal(
                    f"Only the Spike Pistol may be taken twice. Swap one {WEAPONS[weapon].name} "
                    "for something else."
                )
        if (taken := slots(self.weapons)) > SLOTS:
            raise Refusal(
                f"Those weapons need {taken} slots and a gladiator has {SLOTS}. "
                "A Sawblade or a Two Handed weapon fills both; drop something."
            )


def slots(weapons: tuple[Weapon, ...]) -> int:
    return sum(WEAPONS[weapon].slots for weapon in weapons)


FULL_HANDS: tuple[tuple[Weapon, ...], ...] = tuple(
    weapons
    for weapons in (*combinations(Weapon, 2), *combinations(Weapon, 1), (Weapon.PISTOL,) * 2)
    if slots(weapons) == SLOTS
)
"""Every legal way to fill both slots."""


def _build(body: Body, mask: Mask, *weapons: Weapon) -> Build:
    return Build(body=body, mask=mask, weapons=weapons)


READY_MADE = {
    "Veteran": _build(Body.MAN, Mask.HEALER, Weapon.SWORD, Weapon.SHIELD),
    "Gunslinger": _build(Body.WOMAN, Mask.MONK, Weapon.PISTOL, Weapon.PISTOL),
    "Brute": _build(Body.BEAST, Mask.MONSTER, Weapon.TWO_HANDED),
    "Harpy": _build(Body.BIRD, Mask.SAVAGE, Weapon.SPEAR, Weapon.PISTOL),
    "Sentinel": _build(Body.CONSTRUCT, Mask.HEALER, Weapon.HARPOON, Weapon.FLAIL),
    "Trickster": _build(Body.DEMON, Mask.JESTER, Weapon.BLADE, Weapon.SHIELD),
    "Fisher": _build(Body.MAN, Mask.HEALER, Weapon.NET, Weapon.HOOK),
    "Butcher": _build(Body.MAN, Mask.SAVAGE, Weapon.SAW),
}


def any_build(dice: Dice) -> Build:
    """Both slots filled. A weapon is drawn first, or those that fill both would seldom be seen."""
    first = dice.pick(list(Weapon))
    weapons = dice.pick([hands for hands in FULL_HANDS if first in hands])
    return _build(dice.pick(list(Body)), dice.pick(list(Mask)), *weapons)


def printed_builds() -> Table:
    rows = [["Gladiator", "Body", "Mask", "Weapons"]]
    for title, build in READY_MADE.items():
        weapons = ", ".join(WEAPONS[weapon].name for weapon in build.weapons)
        rows.append([title, build.body.title(), build.mask.title(), weapons])
    return rows
