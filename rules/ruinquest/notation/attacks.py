"""An attack in words: `RF 5, iron weapon, backstab` against `no armour, parry`."""

from typing import NamedTuple

from rules.core import Refusal
from rules.ruinquest.combat.attack import MOST_MODIFIER, SPLIT_RF, Attack
from rules.ruinquest.figures.figure import MOST_PARRIES, MOST_RF
from rules.ruinquest.notation.scanning import (
    ARMS,
    NUMBER,
    SIGNED,
    Phrase,
    adding,
    number_in,
    scan,
    setting,
    take_suit,
    within,
    write_parries,
    write_suit,
)

MOST_TIMES = 20
EXAMPLE = (
    "RF 7, iron weapon, backstab, ranged, split, from above, +1 damage, shield, leather armour, "
    "iron head, 2 parries, dodge, darkness, -1 TN, 3 times"
)

_ATTACKER = {
    "ranged": "ranged",
    "split": "split",
    "two_weapons": "two weapons",
    "backstab": "backstab",
    "afraid": "afraid",
    "diseased": "diseased",
    "infects": "causes disease",
}
_TARGET = {"dodge": "dodge", "tough": "tough", "very_small": "very small", "fearsome": "fearsome"}
_OTHER = {"darkness": "darkness", "red_moon": "Red Moon"}
_HEIGHTS = {-3: "from below", 3: "from above"}

_PHRASES: tuple[Phrase, ...] = (
    *ARMS,
    *((words.lower(), setting(name)) for name, words in (_ATTACKER | _TARGET | _OTHER).items()),
    *((words, setting("height", height)) for height, words in _HEIGHTS.items()),
    (rf"{SIGNED} damage", adding("damage")),
    (rf"{SIGNED}(?: tn| modifier| to hit)?", adding("modifier")),
    (rf"{SIGNED} hated foe", adding("hatred")),
    (rf"{NUMBER} times?|(?:times|x) ?{NUMBER}", lambda n, found: n.update(times=number_in(found))),
    ("naturals swapped|swapped(?: naturals)?", setting("naturals", "swapped")),
    ("naturals printed|melee", lambda notes, _: None),
)


def check_split(attack: Attack) -> Attack:
    if attack.split and attack.rf < SPLIT_RF:
        raise Refusal(
            f"Splitting an attack takes RF {SPLIT_RF}, and this one has {attack.rf}. "
            "Leave the split out."
        )
    return attack


def read_attack(text: str) -> tuple[Attack, int]:
    """The attack and how many times to make it. A shield or armour left out is not there."""
    notes = scan(text, _PHRASES, EXAMPLE)
    if "rf" not in notes:
        raise Refusal("Give the attacker's RuneFight, such as: RF 6.")
    within(notes, "rf", "RF", 1, MOST_RF)
    within(notes, "parries", "Parries", 0, MOST_PARRIES)
    within(notes, "times", "Times", 1, MOST_TIMES)
    within(notes, "hatred", "A hated foe's bonus", 0, MOST_MODIFIER)
    within(notes, "damage", "The damage bonus", -MOST_MODIFIER, MOST_MODIFIER)
    within(notes, "modifier", "The modifier", -MOST_MODIFIER, MOST_MODIFIER)
    times, armour = notes.pop("times", 1), take_suit(notes, "none")
    return check_split(Attack(**{"shield": False, "armour": armour, **notes})), times


class Wording(NamedTuple):
    attacker: str
    target: str
    other: str


def write_attack(attack: Attack, times: int = 1) -> Wording:
    def flags(names: dict[str, str]) -> list[str]:
        return [words for name, words in names.items() if getattr(attack, name)]

    def amount(number: int, of: str) -> list[str]:
        return [f"{number:+} {of}"] if number else []

    attacker = [f"RF {attack.rf}", f"{attack.weapon} weapon", *flags(_ATTACKER)]
    attacker += [_HEIGHTS[attack.height]] if attack.height else []
    attacker += [*amount(attack.damage, "damage"), *amount(attack.hatred, "hated foe")]
    target = ["shield" if attack.shield else "no shield", *write_suit(attack.armour)]
    target += [*write_parries(attack.parries), *flags(_TARGET)]
    other = [*flags(_OTHER), *amount(attack.modifier, "TN")]
    other += ["naturals swapped"] * (attack.naturals == "swapped") + [f"{times} times"] * (
        times > 1
    )
    return Wording(", ".join(attacker), ", ".join(target), ", ".join(other))
