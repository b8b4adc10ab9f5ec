"""The reports that make sense now, and their odds."""

from rules.core import Chance, Preview
from rules.ruinquest.combat.attack import defences, total
from rules.ruinquest.combat.odds import Spread, damage_odds, wound_odds
from rules.ruinquest.combat.runes import AIMED, POWERS
from rules.ruinquest.skirmish.actions import Spend
from rules.ruinquest.skirmish.battle import SIDES, Aiming, Channelling, Fighter, Rerolling
from rules.ruinquest.skirmish.rounds import unshakeable, wavers
from rules.ruinquest.table.actions import (
    Assault,
    Finish,
    NextBlow,
    NextRound,
    RedMoon,
    Report,
    UseRune,
)
from rules.ruinquest.table.attacks import Unmeasured, attack_in, likely
from rules.ruinquest.table.checking import check, may_call_the_moon
from rules.ruinquest.table.fight import Fight
from rules.ruinquest.terms import Rune


def reports(fight: Fight) -> list[Report]:
    """The first is what an unattended table would do."""
    match fight.asked:
        case None:
            return []
        case Aiming(side=side):
            return [*(NextBlow(target=foe.number) for foe in fight.standing(1 - side)), NextBlow()]
        case Rerolling(figure=figure):
            return [Spend(), *(Spend(rune=rune) for rune in dict.fromkeys(fight[figure].runes))]
        case Channelling(figure=figure, rune=rune):
            return [*rune_uses(fight, fight[figure], rune), UseRune(figure=figure, rune=rune)]
    if len(fight.holding) < len(SIDES):
        return [Finish(victor=next(iter(fight.holding), None))]
    ready = fight.to_act(fight.first) or fight.to_act(1 - fight.first)
    foes = fight.standing(1 - ready[0].side) if ready else []
    return [
        *(likely(fight, fighter.number, foe.number) for fighter in ready[:2] for foe in foes),
        *(
            use
            for f in ready
            for rune in dict.fromkeys(f.runes)
            for use in rune_uses(fight, f, rune)
        ),
        *(RedMoon(side=side) for side in SIDES if may_call_the_moon(fight, side)),
        NextRound(),
    ]


def rune_uses(fight: Fight, bearer: Fighter, rune: Rune) -> list[UseRune]:
    stand = Unmeasured(fight, bearer)
    uses: list[UseRune] = []
    for effect, power in POWERS[rune].items():
        foes = [foe.number for foe in stand.rune_targets(rune, effect)]
        targets = foes if effect in AIMED else [None] if foes or not power.reach else []
        uses += (UseRune(figure=bearer.number, rune=rune, effect=effect, target=t) for t in targets)
    return uses if POWERS[rune] else [UseRune(figure=bearer.number, rune=rune)]


def leaning_on_a_leader(fight: Fight) -> list[Fighter]:
    """Those whose morale test this round depends on how near their leader is."""
    testing = (f for side in SIDES if wavers(fight, side) for f in fight.standing(side))
    return [f for f in testing if not unshakeable(fight, f) and fight.morale_rf(f) > f.figure.rf]


def wounds_from(fight: Fight, report: Report) -> tuple[Spread, Fighter] | None:
    """The odds of each number of wounds that the report would roll for, and who would take them."""
    match report, fight.asked:
        case Assault(), _:
            return wound_odds(attack_in(fight, report)), fight[report.target]
        case NextBlow(target=int(target)), Aiming(rf=rf) if fight.last:
            blow = attack_in(fight, fight.last.aimed_at(target, backstab=report.backstab))
            return wound_odds(blow.single(rf)), fight[target]
        case UseRune(effect="damage", target=int(target)), _:
            traits = fight[target].figure.traits
            modifiers = defences(dodge="dodge" in traits, tough="tough" in traits)
            return damage_odds(total(modifiers)), fight[target]
    return None


def preview(fight: Fight, report: Report) -> Preview:
    """Before any rune is spent on a reroll."""
    check(fight, report)
    if not (risk := wounds_from(fight, report)):
        return Preview()
    spread, target = risk
    slay = 1 - sum(spread[1 : target.wounds], spread[0])
    return Preview(chances=(Chance(of="wound", odds=1 - spread[0]), Chance(of="slay", odds=slay)))
