"""Searching, gear and magic in Camp, in words."""

from collections.abc import Sequence
from itertools import groupby

from bot.text import faces, listed, signed
from cogs.treasure_hunt.telling import words
from cogs.treasure_hunt.telling.story import Story
from rules.treasure_hunt import events as e
from rules.treasure_hunt.gear.item import Item
from rules.treasure_hunt.tables.items import Kind
from rules.treasure_hunt.tables.loot import LOOT
from rules.treasure_hunt.tables.terms import EVEN_CHANCE

_HANDLING = {
    "take": "takes {some}",
    "claim": "wants {the} too",
    "win": "gets {the}, as the poorest who asked",
    "drop": "drops {some}",
    "hold": "takes up {the}",
    "stow": "stows {the}",
    "give": "gives {some} to {to}",
    "eat": "eats",
    "drink": "drinks {some}",
    "pour": "bottles {the}",
    "kindle": "kindles {the}",
    "refill": "refills {the}",
    "tip_out": "tips out {the}",
    "craft": "makes {some}",
    "bind": "grips {the}, and **cannot let go**",
    "horn": "finds {some} in the Horn of Plenty",
}
_LOSSES = {
    "rust": "{whose} {it} rusts away.",
    "broke": "The {it} breaks.",
    "spent": "The {it} is used up.",
    "swap": "{whose} {it} is lost in the scramble.",
    "crush": "{whose} {it} will not go through, and is left behind.",
    "doused": "The water puts out the {it}.",
    "dry": "The {it} gutters and goes out.",
}
_BOONS = {
    "hp": "+{amount} HP",
    "wp": "+{amount} WP",
    "courage": "Courage",
    "speed": "Speed",
    "shielded": "a Shield",
    "cured": "a cure",
}


def is_a_meal(event: e.HuntEvent) -> bool:
    return isinstance(event, e.Handled) and (event.how == "eat" or _is_water(event))


def _is_water(event: e.Handled) -> bool:
    return event.how == "drink" and event.item.kind is Kind.CANTEEN and not event.item.potion


def meal(story: Story, run: Sequence[e.Handled]) -> None:
    eaters = tuple(dict.fromkeys(event.seat for event in run if event.how == "eat"))
    drinkers = tuple(dict.fromkeys(event.seat for event in run if event.how == "drink"))
    courses = {"eat drink": eaters} if eaters == drinkers else {"eat": eaters, "drink": drinkers}
    sentences = [
        f"{story.names(seats)} {listed(verb + 's' * (len(seats) == 1) for verb in verbs.split())}."
        for verbs, seats in courses.items()
        if seats
    ]
    story.say(" ".join(sentences))


def handling(story: Story, run: Sequence[e.Handled]) -> None:
    """One line for each hero's run of deeds."""
    if all(event.how == "take" for event in run):
        run = sorted(run, key=lambda event: event.seat)
    for seat, own in groupby(run, key=lambda event: event.seat):
        deeds: list[str] = []
        last: list[Item] = []
        for (how, to), same in groupby(own, key=lambda event: (event.how, event.to)):
            items = [event.item for event in same]
            nouns = [item.name for item in items]
            again = len(items) == 1 and items == last
            some, the = ("it", "it") if again else (words.things(nouns), f"the {listed(nouns)}")
            taker = "" if to is None else story.name(to)
            deeds.append(_HANDLING[how].format(some=some, the=the, to=taker))
            last = items
        story.say(f"{story.name(seat)} {listed(deeds)}.", seat)


def lost(story: Story, event: e.Lost) -> None:
    tell = story.add if story.subject == event.seat else story.say
    for item in event.items:
        tell(_LOSSES[event.how].format(whose=f"{story.name(event.seat)}'s", it=item.name))


def gained(story: Story, event: e.Gained) -> None:
    boon = _BOONS[event.boon].format(amount=event.amount)
    if isinstance(story.previous, e.Handled):
        story.add(f": {boon}.")
    else:
        story.add(f"{story.name(event.seat)} gains {boon.lstrip('+')}.")


def spell_cast(story: Story, event: e.SpellCast) -> None:
    verb = "casts" if event.test.passed else "fumbles"
    line = f"{story.name(event.seat)} {words.tested(event.test)} {verb} {event.spell.label}."
    story.say(line, event.seat)


def studied(story: Story, event: e.Studied) -> None:
    name, item = story.name(event.seat), event.item.name
    if event.test is None:
        story.say(f"{name} forces the {item}.", event.seat)
    else:
        verb = "makes sense of" if event.test.passed else "can make nothing of"
        story.say(f"{name} {words.tested(event.test)} {verb} the {item}.", event.seat)


def revealed(story: Story, event: e.Revealed) -> None:
    what = f"**{words.a_or_an(event.item.name)}** {words.rolled(event.faces)}"
    if event.seat is None:
        story.say(f"It is {what}. {words.purpose(event.item)}.")
    elif isinstance(story.previous, e.Revealed) and story.previous.seat == event.seat:
        story.add(f", and {what}.")
    else:
        story.say(f"{story.name(event.seat)} carries {what}.")


def aided(story: Story, event: e.Aided) -> None:
    tries = (f"{story.name(seat)} {words.tested(test)}" for seat, test in event.tests.items())
    points = sum(test.passed for test in event.tests.values())
    story.say(f"Aid: {', '.join(tries)}: {points or 'none'}.")


def searched(story: Story, event: e.Searched) -> None:
    aid = f" {signed(event.shift)} aid" if event.shift else ""
    luck = "" if event.test.passed else " in vain"
    story.say(f"{story.name(event.seat)} searches {words.tested(event.test)}{aid}{luck}.")


def describe_throw(throw: e.Throw) -> str:
    aid = f"({signed(throw.shift)} aid)" if throw.shift else ""
    return "+".join(map(str, throw.faces)) + aid


def found(story: Story, event: e.Found) -> None:
    throws, label = list(event.throws), "Loot" if event.spoils else "Found"
    if throws and LOOT[throws[0].table].is_chance:
        chance = throws.pop(0)
        label = chance.table.label.removeprefix("Maybe ")
        label += f" {faces()}{describe_throw(chance)} ({EVEN_CHANCE}+)"
    haul = words.things(item.name for item in event.items) or "none"
    worth = sum(item.wealth for item in event.items)
    if worth or any(item.type.magic for item in event.items):
        haul = f"**{haul}**"
    dice = f" {faces()}{','.join(map(describe_throw, throws))}" if throws else ""
    text = f": {haul}{dice}" + (f", worth {worth}!" if worth else ".")
    follows_a_pass = isinstance(story.previous, e.Searched) and story.previous.test.passed
    if follows_a_pass and label == "Found":
        story.add(text)
    else:
        story.say(label + text)
