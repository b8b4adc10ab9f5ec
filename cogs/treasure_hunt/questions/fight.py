"""How to fight: Attack, and the two other ways that best fit the moment."""

from bot.kit.cards import Button
from bot.kit.presenter import Question
from cogs.treasure_hunt import words
from cogs.treasure_hunt.codes import encode
from cogs.treasure_hunt.questions.buttons import LAST_ROW, Style, answer
from rules.treasure_hunt import legal, spells
from rules.treasure_hunt.actions import ATTACK, BREAK_OFF
from rules.treasure_hunt.fight import cycle, offers, peril
from rules.treasure_hunt.fight.offers import Offer
from rules.treasure_hunt.state import Delve, Fight

_BREAK_OFF = answer("Break off", BREAK_OFF, "danger")
_HAUNT = Button(verb="haunt", label="Shade: give Speed…")


def question(delve: Delve, fight: Fight) -> Question:
    forced = cycle.forced_to_break_off(delve, fight)
    idle = ("break_off", "cover") if forced else ("break_off",)
    fitting = [_button(delve, offer) for offer in offers.fitting(delve) if offer.kind not in idle]
    haunt = [_HAUNT] * any(legal.open_asides(delve, delve.heroes[seat]) for seat in delve.shades)
    doomed = words.names(delve, peril.by_fleeing(delve), "or")
    if forced:
        lines = [f"⚠️ A parting strike could kill {doomed}."] * bool(doomed)
        lines.append("**Anything to try first?** Other… has potions and spells.")
        return Question(lines, [_BREAK_OFF, *fitting, *haunt, *LAST_ROW], "fight or flee?")
    wait, at_risk = cycle.cycles_before_break(delve), peril.in_harms_way(delve)
    lines = [f"⚠️ This round could kill {words.names(delve, at_risk, 'or')}."] * bool(at_risk)
    if fleeing := [seat for seat, choice in delve.answers.items() if choice == BREAK_OFF]:
        lines.append(f"For breaking off: {words.names(delve, fleeing)}.")
    if wait:
        lines += ["**How do you fight?**", f"-# No breaking off for {words.rounds(wait)}."]
    else:
        cost = "the master heals" if delve.here.lair else "no spoils"
        lines.append("**Fight on, or break off?**")
        strike = "a strike" + f", which could kill {doomed} ☠️" * bool(doomed)
        lines.append(f"-# To break off: a last test each against {strike}, and {cost}.")
        fitting = [_BREAK_OFF, *fitting][: offers.MOST_SHOWN]
    controls = [answer("Attack", ATTACK, "primary"), *fitting, *haunt, *LAST_ROW]
    return Question(lines, controls, "how do you fight?" if wait else "fight or flee?")


def _button(delve: Delve, offer: Offer) -> Button:
    item = offer.item
    if item and offer.kind in ("symbol", "drink"):
        label = f"{'Raise' if offer.kind == 'symbol' else 'Drink'} {item.name}{words.price([item])}"
        return Button(verb="use", args=[item.dose or item.kind], label=label)
    style: Style = "secondary"
    if offer.ward is not None:
        label = f"Cover {delve.heroes[offer.ward].name}"
    elif offer.spell:
        sources = (spells.sources(delve, delve.heroes[s]).get(offer.spell) for s in offer.actions)
        dearest = max((words.price([source]) for source in sources if source), default="")
        label = f"Cast {offer.spell.label}{dearest}"
    elif item:
        label = f"Draw {item.name}"
        if offer.destroys:
            label += f", losing {words.the_things(lost.name for lost in offer.destroys)}"
            style = "danger"
    else:
        label = "Throw Firebomb"
    tactic = next(iter(offer.actions.values()))
    return Button(verb="tactic", args=[encode(tactic)], label=label, style=style)
