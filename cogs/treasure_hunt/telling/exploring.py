"""Areas, traps, obstacles and the way home, in words."""

from bot.text import faces
from cogs.treasure_hunt.telling import atmosphere, words
from cogs.treasure_hunt.telling.story import Story
from rules.treasure_hunt import events as e
from rules.treasure_hunt.actions import Route
from rules.treasure_hunt.tables.areas import Place
from rules.treasure_hunt.tables.terms import NEED_SKILLS, Need

_CHANGES = {
    "melted": "The ice groans and gives way: this is a Lake now.",
    "bridged": "A slab of light spans the obstacle.",
    "glowing": "A soft light follows you, here and for 3 more areas.",
    "watered": "Everyone drinks deep and fills a canteen.",
    "rested": "The party rests.",
    "homeward": "The party can go no further, and turns for home.",
}


def arrived(story: Story, event: e.Arrived) -> None:
    story.area = event.area
    heading = f"**Area {event.area} · {event.place.label}**"
    if not event.new:
        if not isinstance(story.previous, e.EncounterRolled):
            story.new_paragraph()
        story.say(f"{heading} again{', in the dark' * event.dark}.")
        return
    story.new_paragraph()
    story.say(f"{heading} {words.rolled(event.faces)}")
    story.say(atmosphere.variant(atmosphere.PLACES[event.place], event.area))
    if event.hidden_passage:
        story.say(f"A draught betrays a hidden passage back in area {event.hidden_passage}.")
    if event.dark:
        story.say("You go by touch: every test is at −2.")
    dice = f" {faces(*event.exit_faces)}" if event.exit_faces else ""
    story.say(f"{words.ways_on(event.exits)}{dice}{', one into a dungeon' * event.marked}.")


def trap_rolled(story: Story, event: e.TrapRolled) -> None:
    roll = f"({event.face}, on {event.need}+)"
    _check(story, f"A trap {roll}!" if event.face >= event.need else f"No trap {roll}.")


def _check(story: Story, news: str) -> None:
    """An area's routine rolls share a line."""
    routine = isinstance(story.previous, e.Arrived | e.TrapRolled | e.Changed)
    (story.add if routine else story.say)(news)


def trap_met(story: Story, event: e.TrapMet) -> None:
    story.say(f"*{atmosphere.TRAPS[event.trap]}* {faces(event.face)}")
    attempt = f"{story.name(event.seat)} {words.tested(event.test)}"
    if event.test.passed:
        story.say(f"{attempt} disarms the {event.trap.label}.")
    else:
        story.say(f"{attempt} slips, and {atmosphere.SPRUNG[event.trap]}.", event.seat)


def encounter_rolled(story: Story, event: e.EncounterRolled) -> None:
    roll = f"({event.face}, on {event.need}+)"
    _check(story, f"Company {roll}!" if event.foes else f"All quiet {roll}.")
    if event.foes:
        story.say(atmosphere.variant(atmosphere.CREATURES[event.foes[0].creature], story.area))
        kind, row = event.group_faces[:-2], event.group_faces[-2:]
        dice = ",".join([*map(str, kind), *["+".join(map(str, row))] * bool(row)])
        story.say(f"**{words.capital(words.crowd(event.foes))}**" + f" 🎲{dice}" * bool(dice))


def changed(story: Story, event: e.Changed) -> None:
    story.say(_CHANGES[event.how])


def weakened(story: Story, event: e.Weakened) -> None:
    skills = NEED_SKILLS[event.need]
    what = "every skill" if event.need is Need.FATIGUE else " and ".join(s.label for s in skills)
    story.say(f"{event.need.label} tells on {story.names(event.seats)}: −1 to {what}.")


def describe_route(route: Route) -> str:
    return {
        "on": "press on",
        "home": "go home",
        "explore": f"try a new exit of area {route.area}",
        "marked": f"enter the dungeon from area {route.area}",
        "visit": f"make for area {route.area}",
    }[route.way]


def decided(story: Story, event: e.Decided) -> None:
    if event.refusers:
        story.say(f"The crossing is off: {story.names(event.refusers)} did not agree to risk it.")
    if not event.votes:
        story.say(f"Standing orders say: {describe_route(event.route)}.")
    else:
        count = f", {event.votes} to {event.against}" if event.against else ""
        story.say(f"The party chooses to {describe_route(event.route)}{count}.")


def crossed(story: Story, event: e.Crossed) -> None:
    if event.place is Place.CRUSH:
        story.say("One by one, you squeeze through the Crush.")
        return
    what = "the flooded passage" if event.place is Place.SUBMERGED else f"the {event.place.label}"
    what = "the ice" if event.place is Place.FROZEN else what
    if not event.tests:
        story.say(f"The Rope takes everyone safely down {what}.")
        return
    story.say(f"Braving {what}{', roped together' * event.roped}:")
    for seat, test in event.tests.items():
        outcome = "gets through" if test.passed else "comes to grief"
        story.say(f"{story.name(seat)} {words.tested(test)} {outcome}.")


def ended(story: Story, event: e.Ended) -> None:
    story.new_paragraph()
    story.say(
        {
            "walked": "*Grey light ahead, then wind, then grass. You are out.*",
            "teleported": "*The world blinks, and you are standing in the sun.*",
            "perished": "*The last footstep fades. The deep keeps its gold, and yours.*",
        }[event.how]
    )
