"""A quick attack: what was asked for, its card, and the form that changes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.kit.cards import Blank, Button, Card, Form
from bot.kit.text import counted, listed, tidy
from cogs.ruinquest.quick.packing import QuickAttack, pack
from cogs.ruinquest.saved.finding import Found
from cogs.ruinquest.words import COLOUR, dice
from rules.core import Dice, Refusal
from rules.ruinquest.combat.attack import MOST_MODIFIER, Attack
from rules.ruinquest.combat.blows import Onslaught, make_attack
from rules.ruinquest.combat.matchup import Setting, attack_between
from rules.ruinquest.combat.odds import wound_odds
from rules.ruinquest.combat.throws import Thrower
from rules.ruinquest.figures.figure import recruit
from rules.ruinquest.notation.attacks import Wording, check_split, read_attack, write_attack
from rules.ruinquest.terms import Armour, all_over

LONGEST_LABEL = 100
BLANKS = ("attacker", "target", "other", "label")


@dataclass(frozen=True)
class Asked:
    """The options of the command. What is given outright overrides what the figures bring."""

    attacker: Found | None
    target: Found | None
    setting: Setting
    given: Mapping[str, Any]
    """Fields of Attack, each None if it was left out."""
    armour: Armour | None = None
    ranged: bool = False
    damage: int = 0
    times: int = 1

    def quick_attack(self) -> QuickAttack:
        given = {name: value for name, value in self.given.items() if value is not None}
        if not (self.attacker or "rf" in given):
            raise Refusal("Give rf, the attacker's RuneFight, such as rf:6. Or pick an attacker.")
        attacker, target = (
            it.figure if it else recruit(None) for it in (self.attacker, self.target)
        )
        mode = (attacker.missiles or ["shoot"])[0] if self.ranged else "melee"
        attack = attack_between(attacker, target, self.setting, mode)
        given["damage"] = min(attack.damage + self.damage, MOST_MODIFIER)
        if self.armour:
            given["armour"] = all_over(self.armour)
        unknown = [] if self.attacker else ["weapon"]
        unknown += self.target.assumed if self.target else ("shield", "armour")
        assumed = tuple(part for part in unknown if part not in given)
        return QuickAttack(check_split(Attack(**dict(attack) | given)), self.times, assumed)

    def label(self, typed: str) -> str:
        attacker, target = (it.called if it else "" for it in (self.attacker, self.target))
        who = f"{attacker} against {target}" if target else attacker
        return " · ".join(filter(None, (tidy(typed), who.strip())))


def attack_card(quick: QuickAttack, label: str, roll: Dice) -> Card:
    attack, packed = quick.attack, pack(quick)
    made = [make_attack(attack, Thrower(roll)) for _ in range(quick.times)]
    blows = [blow for onslaught in made for blow in onslaught.blows]
    lines = _one_blow(made[0]) if len(blows) == 1 else _many_blows(attack, made)
    if any(blow.infected for blow in blows):
        lines.append("The target is diseased: −1 TN until the game ends.")
    lines.append(f"Odds{' each time' * (quick.times > 1)}: {dice.spread(wound_odds(attack))}")
    if attack.ranged:
        moot = {"parries": attack.parries, "backstab": attack.backstab, "height": attack.height}
        ignored = listed((name for name, given in moot.items() if given), "or")
        lines.append(f"-# A ranged attack{f', so no {ignored}' if ignored else ''}.")
    if quick.assumed:
        lines.append(f"-# Assumed: {_assumptions(quick.assumed)}.")
    return Card(
        title=_verdict(made),
        lines=lines,
        footer=label,
        colour=COLOUR,
        controls=[
            Button(verb="attack", args=[packed], label="Roll again", style="primary"),
            Button(verb="change", args=[packed], label="Change…", opens_form=True),
        ],
    )


def _verdict(made: Sequence[Onslaught]) -> str:
    blows = [blow for onslaught in made for blow in onslaught.blows]
    wounds = dice.wounds(sum(blow.wounds for blow in blows)).upper()
    if len(blows) > 1:
        hits = sum(blow.landing is not None for blow in blows)
        return f"{wounds} · {hits} of {counted(len(blows), 'attack')} hit"
    if not (landing := blows[0].landing):
        return "MISS"
    place = f"to the {landing.location}"
    return f"{wounds} {place}" if blows[0].wounds else f"{wounds} from a hit {place}"


def _one_blow(onslaught: Onslaught) -> list[str]:
    (blow,) = onslaught.blows
    nerve = [dice.fear(onslaught.nerve)] if onslaught.nerve else []
    return [*nerve, dice.target_number(blow.rf, blow.modifiers), *dice.blow_in_full(blow)]


def _many_blows(attack: Attack, made: Sequence[Onslaught]) -> list[str]:
    lines = [
        dice.target_number(rf, attack.hit_modifiers, halved=rf < attack.rf)
        for rf in dict.fromkeys(attack.swings)
    ]
    for number, onslaught in enumerate(made, 1):
        told = [dice.fear(onslaught.nerve)] if onslaught.nerve else []
        told += (line for blow in onslaught.blows for line in dice.blow_in_brief(blow))
        mark = f"`{number}` " * (len(made) > 1)
        lines += [line if line.startswith("-#") else mark + line for line in told]
    return lines


def _assumptions(assumed: Sequence[str]) -> str:
    words = {"shield": "a shield", "armour": "bronze armour"}
    defence = listed(words[part] for part in assumed if part in words)
    if "weapon" not in assumed:
        return f"the target has {defence}"
    return f"a bronze weapon against {defence}" if defence else "a bronze weapon"


def as_typed(quick: QuickAttack, label: str) -> dict[str, str]:
    return {**write_attack(quick.attack, quick.times)._asdict(), "label": label}


def change_form(typed: Mapping[str, str]) -> Form:
    def blank(name: str, label: str, hint: str, limit: int = 250) -> Blank:
        text = typed.get(name, "")
        return Blank(name=name, label=label, hint=hint, text=text, required=False, limit=limit)

    return Form(
        title="Change the attack",
        verb="changed",
        blanks=[
            blank("attacker", "Attacker (add: backstab, ranged, +1 damage)", "RF 7, iron weapon"),
            blank("target", "Target (add: parry, dodge, iron head)", "shield, leather armour"),
            blank("other", "Anything else", "darkness, Red Moon, -1 TN, 3 times, naturals swapped"),
            blank("label", "Label", "Rurik swings at the troll", 2 * LONGEST_LABEL),
        ],
    )


def read_form(fields: Mapping[str, str]) -> tuple[QuickAttack, str]:
    attack, times = read_attack(Wording(*(fields.get(name, "") for name in BLANKS[:-1])))
    return QuickAttack(attack, times), tidy(fields.get("label", ""))
