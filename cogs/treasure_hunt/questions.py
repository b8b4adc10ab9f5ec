"""The open question and its public buttons."""

from math import prod

from bot.kit.cards import Button
from bot.kit.presenter import Question
from bot.kit.text import capital, counted, faces, listed, percent, signed
from cogs.treasure_hunt import words
from cogs.treasure_hunt.codes import encode
from cogs.treasure_hunt.narration.exploring import describe_route
from cogs.treasure_hunt.words import hero_name
from rules.treasure_hunt import previews, spells
from rules.treasure_hunt.actions import (
    ATTACK,
    BREAK_OFF,
    GO_HOME,
    PRESS_ON,
    Action,
    Rest,
    Route,
    SpendAid,
    Tactic,
)
from rules.treasure_hunt.camp import chores, search
from rules.treasure_hunt.fight import cycle
from rules.treasure_hunt.state import Delve, Fight, Search
from rules.treasure_hunt.tables.areas import Place
from rules.treasure_hunt.tables.printed import describe_prize
from rules.treasure_hunt.tables.terms import Need, Spell
from rules.treasure_hunt.travel import obstacles, routes

REST_WORTH_ASKING = 7

PACK = Button(verb="pack", label="Pack", lasting=True, new_row=True)
MAP = Button(verb="map", label="Map", lasting=True)
DICE = Button(verb="dice", label="Dice", lasting=True)
OTHER = Button(verb="other", label="Other…")

_WORRIES = {
    "will": "half the party has lost its will (Booze in Pack restores it)",
    "time": "time is up",
    "death": "a hero has died",
    "needs": "hunger or thirst is biting",
    "light": "the light may not last the way back",
    "no_way": "no safe exit is left",
    "late": "it has been a long delve",
    "dark": "the next area is dark unless someone holds a light",
}


def question(delve: Delve) -> Question:
    if delve.fight:
        return _fight(delve, delve.fight)
    return _aid(delve, delve.search) if delve.search else _camp(delve)


def _answer(label: str, action: Action, style: str = "secondary") -> Button:
    return Button.model_validate(
        {"verb": "answer", "args": [encode(action)], "label": label, "style": style}
    )


def _fight(delve: Delve, fight: Fight) -> Question:
    fleeing = [s for s, a in delve.answers.items() if isinstance(a, Tactic) and a == BREAK_OFF]
    lines = [f"For breaking off: {words.names(delve, fleeing)}."] if fleeing else []
    lines += [f"⚠️ {_wounds(delve)}."] * (fight.cycle > 0 and bool(_wounds(delve)))
    if cycle.forced_to_break_off(delve, fight):
        lines.append("**Anything to try first?** Other… has potions and spells.")
        return Question(
            lines,
            [_answer("Break off", BREAK_OFF, "danger"), PACK, DICE, OTHER],
            "anything to try first?",
        )
    controls = [_answer("Attack", ATTACK, "primary")]
    if delve.in_opening:
        lines.append("**How do you fight?**")
    else:
        label = "Break off" if fight.cycle >= cycle.FIRST_BREAK else "Break off after this cycle"
        controls.append(_answer(label, BREAK_OFF, "danger"))
        lines.append("**Fight on, or break off?**")
        lines.append("-# Breaking off: one last test each to avoid a strike, and no spoils.")
    return Question(lines, [*controls, PACK, DICE, OTHER], "how do you fight?")


def _wounds(delve: Delve) -> str:
    seats = [hero.seat for hero in delve.party if hero.at_deaths_door]
    verb = "is" if len(seats) == 1 else "are"
    return f"{words.names(delve, seats)} {verb} down to 1 HP" if seats else ""


def _aid(delve: Delve, under_way: Search) -> Question:
    name = hero_name(delve.heroes[under_way.seat])
    if under_way.test:
        roll = f"{name} searches {words.tested(under_way.test)}."
    else:
        throw = under_way.throws[-1]
        table = throw.table.label.replace("Maybe", "For a").replace("Vine Lengths", "Vines")
        roll = f"{table}: {name} rolls {faces(*throw.faces, joiner='+')}."
    controls = []
    for shift in search.useful_shifts(under_way):
        result = search.result(under_way, shift)
        label = ("Fail", "Pass")[result] if isinstance(result, bool) else describe_prize(result)
        best = shift == search.shift_by_orders(under_way)
        controls.append(
            _answer(
                f"{signed(shift) if shift else 'Keep'}: {label}",
                SpendAid(shift=shift),
                "primary" if best else "secondary",
            )
        )
    ask = f"**Spend aid?** {counted(under_way.aid, 'point')} left; each shifts the roll by 1."
    return Question([roll, ask], controls, "spend aid?")


def _camp(delve: Delve) -> Question:
    here, open_routes = delve.here, routes.open_routes(delve)
    controls = [_answer("Press on", PRESS_ON, "primary")] if PRESS_ON in open_routes else []
    crossing = Route(way="explore", area=here.number)
    lines = _floor(delve) + _hazard(delve)
    if crossing in open_routes and obstacles.is_unsafe(delve, here):
        controls.append(_answer(_crossing_label(delve), crossing, "danger"))
    if (dungeon := Route(way="marked", area=here.number)) in open_routes:
        controls.append(_answer("Into the dungeon", dungeon))
    controls.append(_answer("Go home", GO_HOME, "success"))
    if delve.visit.may_rest and delve.leader.needs[Need.FATIGUE] >= REST_WORTH_ASKING:
        chance = percent(previews.visitors(delve).odds)
        controls.append(_answer(f"Rest first, {chance} of a fight", Rest()))
    if worries := routes.worries(delve):
        told = (_wounds(delve) if w == "wounds" else capital(_WORRIES[w]) for w in worries)
        lines.append(f"⚠️ {'. '.join(told)}.")
    return Question(
        [*lines, *_votes(delve), *_which_way(delve)],
        [*controls, PACK, MAP, DICE, OTHER],
        "which way?",
    )


def _floor(delve: Delve) -> list[str]:
    if not delve.floor:
        return []
    floor = f"On the floor: {words.inventory(delve.floor)}."
    return [floor, "-# Claim finds in Pack, or I share them out."]


def _hazard(delve: Delve) -> list[str]:
    here, obstacle = delve.here, delve.here.obstacle
    if losses := obstacles.crush_losses(delve, here):
        cost = listed(f"{hero_name(hero)}'s {item.name}" for hero, item in losses)
        return [f"Squeezing through the Crush would cost {cost}."]
    if obstacle is None or not here.open_exits or routes.homeward(delve):
        return []
    falling = obstacles.chances_of_falling(delve)
    if not falling:
        return []
    risks = ", ".join(f"{words.names(delve, [s])} {percent(1 - p)}" for s, p in falling.items())
    cost = "is **death**" if obstacle.lethal else "costs 1 HP"
    lines = [f"The way on is a test, and failing {cost}. To pass: {risks}."]
    if here.place is Place.SUBMERGED:
        lines.append("The water will put out any flame.")
    if at_risk := [hero.seat for hero in obstacles.endangered(delve, here)]:
        lines.append(f"It takes a vote to cross from {words.names(delve, at_risk)}, who could die.")
    bridgers = [h.seat for h in delve.party if Spell.PLATFORM in spells.sources(delve, h)]
    if bridgers and obstacle.platform:
        lines.append(f"{words.names(delve, bridgers[:1])} could cast Platform, in Pack.")
    return lines


def _crossing_label(delve: Delve) -> str:
    if delve.here.place is Place.CRUSH:
        return "Squeeze through"
    falling = obstacles.chances_of_falling(delve)
    alive = prod(1 - falling[hero.seat] for hero in obstacles.endangered(delve, delve.here))
    return f"Cross, {percent(alive)} that all live"


def _votes(delve: Delve) -> list[str]:
    voters: dict[str, list[int]] = {}
    for seat, answer in delve.answers.items():
        if isinstance(answer, Route):
            voters.setdefault(describe_route(answer), []).append(seat)
    for seat, wanted in delve.visit.rest_votes.items() if delve.visit.may_rest else ():
        voters.setdefault("rest first" if wanted else "skip the rest", []).append(seat)
    return [f"To {vote}: {words.names(delve, seats)}." for vote, seats in voters.items()]


def _which_way(delve: Delve) -> list[str]:
    if routes.homeward(delve):
        return ["**The only way is home.** Ready?"]
    ahead, notes = routes.onward(delve), []
    if ahead and ahead.area != delve.at:
        notes.append(f"Pressing on leads to area {ahead.area}.")
    if len(delve.order) > 1:
        notes.append(f"{hero_name(delve.leader)} breaks a tie.")
    auto = "try Platform" if chores.would_bridge(delve) else describe_route(routes.by_orders(delve))
    ask = "Still going home?" if delve.route == GO_HOME else "Deeper or home?"
    return [f"**{ask}**", " ".join(["-#", *notes, f"If all choose Auto, you {auto}."])]
