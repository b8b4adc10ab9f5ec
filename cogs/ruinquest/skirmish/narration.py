"""A move's events, told as a game master would."""

from collections.abc import Sequence
from functools import partial, singledispatch

from bot.kit.text import listed
from cogs.ruinquest.skirmish.words import name, numbered, side_name
from cogs.ruinquest.words import dice
from cogs.ruinquest.words.figures import table_rolls
from rules.ruinquest.skirmish import events
from rules.ruinquest.skirmish.actions import RuneOrders
from rules.ruinquest.skirmish.battle import SIDES, Battle
from rules.ruinquest.terms import Light, Mode

RUNE_ORDERS: dict[RuneOrders, str] = {
    "save": "spend a rune only on a blow that would slay",
    "ask": "ask whenever a reroll could help",
    "never": "never spend a rune on a reroll",
}
ATTACKS: dict[Mode, str] = {
    "melee": "attacks",
    "shoot": "shoots at",
    "hurl": "hurls a spear at",
    "spit": "spits acid at",
}
_LIGHT_COMES: dict[Light, str] = {
    "darkness": "Darkness swallows the field",
    "sunlight": "Sunlight floods the field",
    "overcast": "The grey daylight returns",
}


def narrate(battle: Battle, story: Sequence[events.Happening]) -> list[str]:
    lines: list[str] = []
    for before, event in zip([None, *story], story, strict=False):
        first, *rest = _tell(event, battle)
        if isinstance(before, events.Moved) and isinstance(event, events.Struck):
            mover = _bold(battle, before.figure)
            if before.figure == event.figure:
                first = f"{lines.pop().removesuffix('.')} and{first.removeprefix(mover)}"
        lines += [first, *rest]
    return lines[1:] if lines[:1] == [""] else lines


@singledispatch
def _tell(event: events.Happening, battle: Battle) -> list[str]:
    raise NotImplementedError(event.kind)


def _bold(battle: Battle, number: int) -> str:
    return f"**{numbered(battle, number)}**"


def _sides(battle: Battle) -> list[str]:
    return [side_name(battle, side) for side in SIDES]


@_tell.register
def _rolled(event: events.Rolled, battle: Battle) -> list[str]:
    return [f"{_bold(battle, event.figure)} {' · '.join(table_rolls(event.rolls))}"]


@_tell.register
def _arrived(event: events.Arrived, battle: Battle) -> list[str]:
    lower = side_name(battle, 1 - event.roll.first)
    return [*dice.roll_off(event.roll, _sides(battle)), f"The {lower} deploy first, in the north."]


@_tell.register
def _placed(event: events.Placed, battle: Battle) -> list[str]:
    return [f"{_bold(battle, event.figure)} takes post on {event.to}."]


@_tell.register
def _deployed(event: events.Deployed, battle: Battle) -> list[str]:
    return [f"The {side_name(battle, event.side)} stand ready."]


@_tell.register
def _round_began(event: events.RoundBegan, battle: Battle) -> list[str]:
    thrown = (die for throw in event.roll.throws for die in throw)
    return [
        "",
        f"**Round {event.round}.** The {side_name(battle, event.roll.first)} go first.",
        *dice.roll_off(event.roll, _sides(battle)),
        *dice.rerolls(thrown, partial(name, battle)),
    ]


@_tell.register
def _moon_chosen(event: events.MoonChosen, battle: Battle) -> list[str]:
    band = side_name(battle, event.side)
    if event.invoked:
        return [f"The {band} invoke the **Red Moon**: +1 TN and +1 damage all round!"]
    return [f"The {band} let the Red Moon wait."]


@_tell.register
def _moved(event: events.Moved, battle: Battle) -> list[str]:
    who, start, end = _bold(battle, event.figure), event.path[0], event.path[-1]
    if event.by == "foot":
        return [f"{who} {'charges' if event.engaged else 'moves'} from {start} to {end}."]
    rune = " by a Draconic rune" * (event.by == "Draconic rune")
    return [f"{who} flickers from {start} to {end}{rune}."]


@_tell.register
def _held(event: events.Held, battle: Battle) -> list[str]:
    who = listed(_bold(battle, number) for number in event.figures)
    return [f"{who} {'holds' if len(event.figures) == 1 else 'hold'}."]


@_tell.register
def _struck(event: events.Struck, battle: Battle) -> list[str]:
    blow, verb = event.blow, "takes a parting blow at" if event.parting else ATTACKS[event.mode]
    halved = blow.rf == battle[event.figure].figure.rf // 2
    working = dice.target_number(blow.rf, blow.modifiers, halved=halved)
    lines = [
        f"{_bold(battle, event.figure)} {verb} {_bold(battle, event.target)}.",
        *([working] if blow.modifiers or halved else []),
        *dice.blow_in_full(blow),
        *dice.rerolls(dice.dice_of(blow), partial(name, battle)),
    ]
    if blow.landing:
        sickened = " Disease sets in: −1 TN." * (blow.infected and event.left > 0)
        lines.append(_toll(event, blow.wounds, battle) + sickened)
    return lines


def _toll(event: events.Harm, wounds: int, battle: Battle) -> str:
    target = name(battle, event.target)
    if not wounds:
        return f"{target} shrugs it off: no wound."
    if event.left:
        return f"**{dice.wounds(wounds)}.** {target} has {event.left} left."
    return f"**{dice.wounds(wounds)}. {target} is slain!**"


@_tell.register
def _blasted(event: events.Blasted, battle: Battle) -> list[str]:
    target = _bold(battle, event.target)
    if not event.damage:
        return [f"{event.rune} claims its own: {target} crumbles to dust!"]
    return [
        f"{event.rune} strikes {target}: damage {dice.damage(event.damage)}",
        *dice.rerolls([event.damage.die], partial(name, battle)),
        _toll(event, event.damage.wounds, battle),
    ]


@_tell.register
def _rune_cast(event: events.RuneCast, battle: Battle) -> list[str]:
    call = f"{_bold(battle, event.figure)} calls on a {event.rune} rune."
    return [f"{call} {dice.wild(event.wild)}" if event.wild else call]


@_tell.register
def _rune_lost(event: events.RuneLost, battle: Battle) -> list[str]:
    return [f"The {event.rune} slips away from {name(battle, event.figure)}, unused."]


@_tell.register
def _light_changed(event: events.LightChanged, battle: Battle) -> list[str]:
    until = f" until round {event.until} ends" if event.until else ""
    return [f"{_LIGHT_COMES[event.light]}{until}."]


@_tell.register
def _wavered(event: events.Wavered, battle: Battle) -> list[str]:
    band = side_name(battle, event.side)
    return ["", f"The {band} waver, with {event.gone} of {event.of} gone."]


@_tell.register
def _nerve_tried(event: events.NerveTried, battle: Battle) -> list[str]:
    who, test = _bold(battle, event.figure), event.test
    if test is None:
        return [f"{who} knows no fear."]
    spent = dice.rerolls([test.die], partial(name, battle))
    if event.cause == "fear":
        return [f"{who} faces a fearsome foe. {dice.fear(test)}.", *spent]
    if event.cause == "storm":
        verdict = "defies the storm." if test.passed else "cowers: −2 TN until it has acted."
    else:
        verdict = f"stands{' by the leader' * event.led}." if test.passed else "**flees!**"
    return [f"{who} {dice.nerve(test)} {verdict}", *spent]


@_tell.register
def _instructed(event: events.Instructed, battle: Battle) -> list[str]:
    who = _bold(battle, event.figure) if event.figure else f"The {side_name(battle, event.side)}"
    return [f"{who} will {RUNE_ORDERS[event.orders]}."]


@_tell.register
def _conceded(event: events.Conceded, battle: Battle) -> list[str]:
    return [f"The {side_name(battle, event.side)} throw down their arms."]
