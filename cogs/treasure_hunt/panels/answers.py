"""Answering the open question: for all one's heroes at once, or one by one under Other…"""

from functools import partial

from bot.kit.cards import Button, Card, Menu, Option, Press
from bot.kit.context import Desk, Play
from bot.kit.text import capital, counted, percent
from cogs.treasure_hunt import codes, situation, words
from cogs.treasure_hunt.narration.exploring import describe_route
from cogs.treasure_hunt.panels import deeds, parts
from cogs.treasure_hunt.questions import MAP
from rules.treasure_hunt import flow, legal, previews
from rules.treasure_hunt.actions import AUTO, Answer, Rest, Route, Tactic
from rules.treasure_hunt.fight.cycle import FIRST_BREAK
from rules.treasure_hunt.fight.outlook import Outlook, outlook
from rules.treasure_hunt.party import Hero
from rules.treasure_hunt.state import Delve, View
from rules.treasure_hunt.tables.terms import SPELLS
from rules.treasure_hunt.travel import obstacles, routes


def answer_for_all(desk: Desk[View], press: Press) -> Play:
    action, alive = codes.decode(press.word(0)), codes.living_seats(desk)
    asked = flow.asked(desk.view())
    in_person = [seat for seat in alive if not desk.players[seat].on_orders]
    speaking = in_person if isinstance(action, Rest) else desk.answering
    # With nobody to speak for, the rules explain why in their refusal.
    moves = [(seat, action) for seat in [s for s in speaking if s in asked] or alive[:1]]
    return Play(moves, then=_rest_noted if isinstance(action, Rest) else None)


def _rest_noted(desk: Desk[View]) -> Card:
    return Card(lines=["Your vote to rest is in." + " Now pick the way to go." * bool(desk.owed)])


def answer_for_one(desk: Desk[View], press: Press) -> Play:
    seat = codes.seat_meant(desk, press.number_if_any(0))
    action = codes.decode(press.picked(1))
    if not isinstance(action, Answer):
        return Play([(seat, action)], then=partial(_if_still_asked, seat=seat))
    owed = [own for own in desk.owed if own != seat]
    return Play([(seat, action)], then=partial(_if_still_asked, seat=owed[0]) if owed else None)


def _if_still_asked(desk: Desk[View], seat: int) -> Card:
    return panel(desk, seat) if seat in flow.asked(desk.view()) else Card(lines=["Done ✓"])


def show(desk: Desk[View], press: Press) -> Card:
    return panel(desk, press.number_if_any(0), press.number_if_any(1) or 0)


def panel(desk: Desk[View], seat: int | None, page: int = 0) -> Card:
    seat = codes.seat_meant(desk, seat)
    delve = desk.view(seat)
    hero = delve.heroes[seat]
    if delve.foes:
        title, options = "HOW DO YOU FIGHT?", _tactics(delve, hero)
        lines = [
            f"Hands: {words.inventory(hero.hands) or 'empty'}",
            "Your choice is repeated for as long as it makes sense.",
        ]
        prompt, aside = "First, drink or draw…", _preparations(delve, hero)
    else:
        title, options = "WHICH WAY?", [_route(delve, r) for r in routes.open_routes(delve)]
        lines = ["Each hero has one vote. Auto casts none."]
        prompt, aside = "Rest before moving on?", _rests(delve)
    options.append(Option(label="Auto", value=codes.encode(AUTO), description="Standing orders"))
    menu = Menu(verb="choose", args=[seat], placeholder="Your answer…", options=options)
    return Card(
        title=f"{words.hero_name(hero).upper()} · {title}",
        lines=lines,
        controls=[
            Menu(verb="choose", args=[seat], placeholder=prompt, options=aside),
            *parts.paged(menu, page, Button(verb="other", args=[seat], label="")),
            Button(verb="pack", args=[seat], label="Pack", lasting=True),
            MAP,
            *parts.other_heroes(desk, seat, "other", lasting=False),
        ],
    )


def _preparations(delve: Delve, hero: Hero) -> list[Option]:
    return parts.distinct([deeds.option(delve, hero, w) for w in deeds.on_offer(delve, hero)])


def _tactics(delve: Delve, hero: Hero) -> list[Option]:
    options = []
    for tactic in legal.open_tactics(delve, hero):
        coming = outlook(delve, hero, tactic)
        if label := _tactic_label(delve, tactic, coming):
            notes = [situation.small_print(coming), tactic.spell and words.SPELL_USES[tactic.spell]]
            note = ". ".join(capital(note) for note in notes if note) or None
            options.append(Option(label=label, value=codes.encode(tactic), description=note))
    return parts.distinct(options)


def _tactic_label(delve: Delve, tactic: Tactic, coming: Outlook) -> str | None:
    """None for an attack that could not hurt this opponent."""
    assert delve.fight
    move, odds = coming.move, situation.odds(coming)
    foe = words.foe_name(move.foe.tag)
    if tactic.how == "break_off":
        if delve.fight.cycle < FIRST_BREAK:
            return f"Vote to break off at cycle {FIRST_BREAK}"
        return f"Vote to break off, {percent(1 - coming.risk)} unhurt"
    if move.how == "fend":
        return f"Fend off {foe}, {odds}" if tactic.how == "fend" else None
    if move.how != tactic.how or move.item is None:
        return None
    if tactic.ally is not None:
        foe = delve.heroes[tactic.ally].name
    elif tactic.spell and not SPELLS[tactic.spell].combat_only:
        return f"{move.item.name}, {odds}"
    if move.how == "cast" and tactic.aim is not None:
        second = next(other for other in delve.foes if other.id == tactic.aim)
        if second is move.foe:
            return None
        foe += f", then {words.foe_name(second.tag)}"
    return f"{move.item.name} → {foe}, {odds}"


def _route(delve: Delve, route: Route) -> Option:
    note = None
    if route.area:
        area = delve.area(route.area)
        steps = len(routes.path(delve, area)) - 1
        note = f"{area.place.label}, " + (f"{counted(steps, 'area')} away" if steps else "here")
        if route.way == "visit":
            note += ", has water" * area.type.water
        elif obstacles.is_unsafe(delve, area):
            note += ". Dangerous to cross"
    label = capital(describe_route(route))
    return Option(label=label, value=codes.encode(route), description=note)


def _rests(delve: Delve) -> list[Option]:
    if not delve.visit.may_rest:
        return []
    note = f"Clears fatigue; {percent(previews.visitors(delve).odds)} chance of a fight"
    return [
        Option(label="Rest first", value=codes.encode(Rest()), description=note),
        Option(label="Do not rest", value=codes.encode(Rest(wanted=False))),
    ]
