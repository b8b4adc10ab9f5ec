"""A bare attack, with no figures behind it, as the buttons that 0.1.0 posted carry it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.kit.steps.codes import Packing
from cogs.ruinquest.quick.buttons import unpacking
from rules.ruinquest.combat.attack import Attack
from rules.ruinquest.combat.exchange import Exchange, behind
from rules.ruinquest.terms import ARMOURS, LOCATIONS, METALS

_FLAG, _AMOUNT = (False, True), range(-40, 41)
_ASSUMABLE = ("weapon", "shield", "armour")
_FIELDS: dict[str, Sequence[Any]] = {
    "rf": range(1, 21),
    "times": range(1, 21),
    "weapon": METALS,
    **dict.fromkeys(LOCATIONS, ARMOURS),
    "height": (0, -3, 3),
    "naturals": ("printed", "swapped"),
    "parries": range(10),
    "hatred": range(41),
    "modifier": _AMOUNT,
    "damage": _AMOUNT,
    **dict.fromkeys(("ranged", "split", "two_weapons", "shield", "backstab", "very_small"), _FLAG),
    **dict.fromkeys(("red_moon", "darkness", "afraid", "diseased", "dodge", "tough"), _FLAG),
    **dict.fromkeys(("fearsome", "infects"), _FLAG),
    **dict.fromkeys((f"assumed {part}" for part in _ASSUMABLE), _FLAG),
}


class QuickAttack(NamedTuple):
    attack: Attack
    times: int = 1
    assumed: tuple[str, ...] = ()
    """Of weapon, shield and armour, those that nobody gave."""

    @classmethod
    def of(cls, exchange: Exchange) -> "QuickAttack":
        unsaid = {"weapon"} & {*exchange.attacker.assumed} | {*exchange.target.assumed} - {"weapon"}
        return cls(exchange.attack, exchange.times, tuple(p for p in _ASSUMABLE if p in unsaid))

    def exchange(self) -> Exchange:
        bare = behind(self.attack, self.times)
        mine = (*bare.attacker.assumed, *{"weapon"} & {*self.assumed})
        theirs = (*bare.target.assumed, *(part for part in self.assumed if part != "weapon"))
        return bare._replace(
            attacker=bare.attacker._replace(assumed=mine),
            target=bare.target._replace(assumed=theirs),
        )


def pack(quick: QuickAttack) -> str:
    values: dict[Any, Any] = {
        **dict(quick.attack),
        **dict(zip(LOCATIONS, quick.attack.armour, strict=True)),
        **{f"assumed {part}": part in quick.assumed for part in _ASSUMABLE},
        "times": quick.times,
    }
    return Packing(_FIELDS).pack(values)


def unpack(packed: str) -> QuickAttack:
    with unpacking():
        values = Packing(_FIELDS).unpack(packed)
    armour = tuple(values.pop(place) for place in LOCATIONS)
    assumed = tuple(part for part in _ASSUMABLE if values.pop(f"assumed {part}"))
    times = values.pop("times")
    return QuickAttack(Attack(armour=armour, **values), times, assumed)
