"""How things stand, under every move: the fight, the party, its needs and its light."""

from collections.abc import Sequence

from bot.kit.text import capital, counted, percent, plain
from cogs.treasure_hunt import words
from cogs.treasure_hunt.words import hero_name
from rules.treasure_hunt.fight import cycle
from rules.treasure_hunt.fight.outlook import Outlook, outlook
from rules.treasure_hunt.party import Hero
from rules.treasure_hunt.state import Delve, Foe
from rules.treasure_hunt.tables.creatures import Ability
from rules.treasure_hunt.tables.items import Kind
from rules.treasure_hunt.tables.printed import describe_immunity
from rules.treasure_hunt.tables.terms import NEED_INTERVAL, SPELLS, Range

_THREATS = {
    Ability.BEAM: "its beam may hit two",
    Ability.CHARGE: "charges the leader",
    Ability.FRIGHT: "frightens",
    Ability.PETRIFY: "freezes the leader",
    Ability.POISON: "poisons",
    Ability.RAISE_DEAD: "raises the dead",
    Ability.REGENERATE: "regenerates",
    Ability.RUST: "rusts metal",
    Ability.SMASH: "may hit everyone",
    Ability.SUMMON: "summons a Demon",
}
_SPENT_EARLY = (Ability.CHARGE, Ability.FRIGHT, Ability.SUMMON)


def situation(delve: Delve) -> list[str]:
    """What the next choice turns on. The picture and /match status have the rest."""
    if delve.ending:
        return []
    fight = [*_line_up(delve), *_pairings(delve)] if delve.foes else []
    party = words.in_a_row(*(f"{hero_name(hero)} **{hero.hp}** HP" for hero in delve.party))
    supplies = [] if delve.foes else [_supplies(delve)]
    return [*fight, *(f"> {line}" for line in (party, *_ailments(delve), *supplies))]


def status(delve: Delve, players: Sequence[str]) -> list[str]:
    heroes = [
        line
        for hero in delve.party
        for line in (
            f"**{hero_name(hero)}** ({plain(players[hero.seat])}): "
            + (words.inventory(hero.gear) or "nothing"),
            "-# " + words.in_a_row(f"{hero.wp}/{hero.max_wp} WP", *describe_needs(hero)),
        )
    ]
    return [*heroes, "", *situation(delve)]


def _line_up(delve: Delve) -> list[str]:
    """Creatures that are alike share a line."""
    alike: dict[tuple[str, tuple[str, ...]], list[Foe]] = {}
    for foe in delve.foes:
        alike.setdefault((foe.creature, _describe_foe(delve, foe)), []).append(foe)
    lines = []
    for (_, facts), (first, *rest) in alike.items():
        numbers = ", ".join(str(foe.number) for foe in (first, *rest))
        name = f"{first.creature.plural} {numbers}" if rest else words.foe_name(first.tag)
        if rest and len(alike) == 1:
            name = capital(words.crowd(foe.tag for foe in delve.foes))
        lines.append(words.in_a_row(f"**{name}**", *facts))
    return lines


def _describe_foe(delve: Delve, foe: Foe) -> tuple[str, ...]:
    profile = foe.profile
    if foe.hex or Ability.SORCERY in profile.abilities:
        strike = f"casts {foe.hex.label if foe.hex else 'at random'}"
    else:
        strike = "bombs everyone for 1" if foe.bomber else f"hits for {profile.damage}"
    facts = [f"{foe.hp} HP", strike, *[foe.range.label] * (foe.range is not Range.MELEE)]
    facts += [
        _THREATS[ability]
        for ability in profile.abilities
        if ability in _THREATS and (delve.in_opening or ability not in _SPENT_EARLY)
    ]
    if immunity := describe_immunity(profile):
        facts.append(f"immune to {immunity}")
    return (*facts, *["Frozen"] * foe.frozen)


def _pairings(delve: Delve) -> list[str]:
    assert delve.fight
    if cycle.forced_to_break_off(delve, delve.fight):
        return ["Nothing ready can hurt them. As things stand, the party must break off."]
    mixed = len({foe.creature for foe in delve.foes}) > 1
    lines = []
    for hero in delve.party:
        chosen = outlook(delve, hero, words.tactic_of(delve, hero))
        against = f" → {chosen.move.foe.creature.label}" * mixed
        notes = "; ".join(filter(None, [describe_outlook(chosen), small_print(chosen)]))
        lines.append(f"{hero_name(hero)}{against}: {notes}")
        if hero.seat not in delve.answers:
            by_orders = outlook(delve, hero, None)
            if by_orders.move.item is not chosen.move.item and not chosen.frozen:
                lines.append(f"-# or on Auto: {describe_outlook(by_orders)}")
    return lines


def describe_outlook(coming: Outlook) -> str:
    if coming.frozen:
        return "Frozen, and loses this action"
    move = coming.move
    what = move.item.name if move.item and move.how != "fend" else move.how.title()
    if move.ally and move.spell and SPELLS[move.spell].on_hero:
        what += f" on {hero_name(move.ally)}"
    return f"{what} {odds(coming)}" + " ☠️" * coming.deadly


def odds(coming: Outlook) -> str:
    item = coming.move.item
    uses = item and coming.move.how == "cast" and item.kind is not Kind.WAND and item.uses
    parts = ["Frozen" if coming.frozen else f"{coming.need}+", percent(coming.chance)]
    return ", ".join(
        parts + ["safe"] * (not coming.risk) + [counted(uses or 0, "use")] * bool(uses)
    )


def small_print(coming: Outlook) -> str:
    notes = [f"−{amount} for {cause}" for cause, amount in coming.penalties.items()]
    if coming.helpless:
        notes.insert(0, "nothing in hand can hurt it")
    if coming.risk and (cost := _cost_of_a_miss(coming)):
        notes.append(f"a miss {cost}")
    for swap in filter(None, (coming.swap, coming.move.swap)):
        notes.append(f"{'then ' * (swap is not coming.swap)}draws the {swap.item.name}")
        notes += [f"loses the {item.name}" for item in swap.spilled]
        notes += ["puts out a light"] * swap.puts_out_a_light
    return "; ".join(notes)


def _cost_of_a_miss(coming: Outlook) -> str:
    foe = coming.move.foe
    if coming.deadly:
        return "is death"
    if Ability.SORCERY in foe.profile.abilities or (foe.hex and not coming.damage):
        return f"draws {foe.hex.label if foe.hex else 'a spell'}"
    return f"costs {'everyone ' * foe.bomber}{coming.damage} HP" if coming.damage else ""


def describe_needs(hero: Hero) -> list[str]:
    return [
        f"{need} {hero.needs[need]}/{interval}" + f" (−{hero.steps[need]})" * bool(hero.steps[need])
        for need, interval in NEED_INTERVAL.items()
    ]


def _ailments(delve: Delve) -> list[str]:
    """Heroes in the same way share an entry."""
    alike: dict[str, list[int]] = {}
    for hero in delve.party:
        states = words.conditions(hero) + ["0 WP"] * (not hero.wp)
        states += [f"{need} −{steps}" for need, steps in hero.steps.items() if steps]
        if states:
            alike.setdefault(", ".join(states), []).append(hero.seat)
    return [
        f"{'All' if len(seats) == len(delve.order) > 1 else words.names(delve, seats)}: {states}"
        for states, seats in alike.items()
    ]


def _supplies(delve: Delve) -> str:
    depth, wealth = delve.here.depth, sum(hero.wealth for hero in delve.party)
    return words.in_a_row(
        words.light_left(delve),
        f"Wealth {wealth}",
        f"{depth} from the exit" if depth else "at the exit",
        "Silenced" * delve.visit.silenced,
    )
