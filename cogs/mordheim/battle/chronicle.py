"""Headlines, turning points, and what each warband takes home."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.kit.cards import Card
from bot.kit.chronicle import biggest, weightiest
from bot.kit.text import counted, plain
from cogs.mordheim.battle.narration import tell
from cogs.mordheim.battle.narration.events import item
from cogs.mordheim.battle.words import Names
from cogs.mordheim.words import explored, injured
from rules.core import Event, Outcome
from rules.mordheim.battle.aftermath import Awards
from rules.mordheim.battle.result import Earnings, Reason, Result, Sheet
from rules.mordheim.rosters.roster import Warrior

REASONS: Mapping[Reason, str] = {
    "survived": "survived",
    "led": "led to victory",
    "kill": "enemies felled",
    "find": "found the chest",
    "carry": "carried it off",
    "stash": "stashes",
    "underdog": "underdog",
    "against_the_odds": "against the odds",
}
UNCLAIMED: Mapping[Reason, str] = {
    "kill": "for enemies felled",
    "find": "to the finder of the chest",
    "carry": "for carrying it off (1 a carrier or group)",
    "stash": "for stashes (1 to each taker)",
}


def headline(names: Names[Any], events: Sequence[Event]) -> str:
    told = (tell(event, names) for event in events)
    return biggest((each.weight, each.title) for each in told if each.title)[1]


def turning_points(names: Names[Any], events: Sequence[Event]) -> list[str]:
    told = (tell(event, names) for event in events)
    return weightiest((each.weight, each.memory) for each in told if each.memory)


def result(names: Names[Any], outcome: Outcome) -> list[str]:
    winners = names.warbands(outcome.winners)
    return [f"🏆 Victory for **{winners}**" if winners else "Nobody won."]


def sheets(names: Names[Any], awards: Awards) -> list[Card]:
    if (ended := names.battle.result) is None:
        return []
    seats = sorted(names.battle.seating, key=lambda seat: seat not in ended.winners)
    return [sheet_card(names, ended, seat, awards) for seat in seats]


def sheet_card(names: Names[Any], result: Result, seat: int, awards: Awards) -> Card:
    sheet, won = result.sheets[seat], seat in result.winners
    warriors = names.battle.warbands[seat].warriors
    lines = [text for each in sheet.warriors for text in _warrior(warriors[each.warrior], each)]
    if not warriors:
        lines.append(
            f"**+{1 + sheet.underdog} XP** to each surviving Hero, hired sword and henchman group"
            + (f" (underdog {sheet.underdog})" if sheet.underdog else "")
        )
        lines += ["**+1 XP** to the winning leader"] if won else []
    for feat, award in awards.items():
        if feat in sheet.unclaimed:
            only = ", Heroes only" if award.heroes_only else ""
            lines.append(f"**+{sheet.unclaimed[feat]} XP** {UNCLAIMED[feat]}{only}")
    if not any(warband.casualties for warband in names.battle.warbands):
        lines.append("-# No casualties were reported. Add 1 XP for each enemy that a Hero felled.")
    title = f"{names.shout(seat)} · {'VICTORY' if won else 'AFTER THE BATTLE'}"
    return Card(title=title, lines=[*lines, "", *_takings(sheet, won=won)])


def _warrior(line: Warrior, earned: Earnings) -> Iterator[str]:
    name = f"**{plain(line.name)}**"
    if earned.dead:
        yield f"{name}: {'dead' if line.role == 'hero' else 'lost'}"
    else:
        total = f" (now {line.xp + earned.xp})" if line.xp is not None and earned.xp else ""
        due = f", **{counted(earned.advances, 'advance')} due**" if earned.advances else ""
        yield f"{name} {f'+{earned.xp}' if earned.xp else 'no'} XP{total}{due}"
    if len(earned.awards) > 1:
        yield "-# " + ", ".join(f"{REASONS[why]} {xp}" for why, xp in earned.awards.items())
    if earned.injuries:
        yield f"↳ Injury: {', '.join(map(injured, earned.injuries))}"


def _takings(sheet: Sheet, *, won: bool) -> Iterator[str]:
    yield f"Gold: **{sheet.gold} gc**" if sheet.gold else "Gold: none"
    yield f"Items: {', '.join(map(item, sheet.items)) or 'none'}"
    if sheet.injuries_owed:
        owed = counted(sheet.injuries_owed, "casualty", "casualties")
        yield f"Roll for {owed} with `/mordheim injuries`. The dead earn nothing."
    if sheet.exploration:
        yield from explored(sheet.exploration)
    else:
        yield f"Explore with `/mordheim explore`{', and the winner’s extra die' if won else ''}."
