"""A move's title, and at the end who fell to whom."""

from collections.abc import Sequence

from bot.kit.text import counted, listed
from cogs.ruinquest.skirmish.chronicle import headline as skirmish_headline
from cogs.ruinquest.skirmish.words import name
from cogs.ruinquest.table.narration import verdict
from cogs.ruinquest.table.words import DOTS, banner
from rules.ruinquest.skirmish.battle import SIDES
from rules.ruinquest.skirmish.events import Blasted, RoundBegan, RuneCast, Struck, Wavered
from rules.ruinquest.table import events
from rules.ruinquest.table.fight import Fall, Fight

_NEWS = Struck | RuneCast | RoundBegan | Wavered


def headline(fight: Fight, story: Sequence[events.Tidings]) -> str:
    if fight.result:
        return f"ROUND {fight.round} · THE FIGHT ENDS"
    fighting = [event for event in story if not isinstance(event, events.TableEvent)]
    slain = any(isinstance(event, Blasted) and not event.left for event in fighting)
    if slain or any(isinstance(event, _NEWS) for event in fighting):
        return skirmish_headline(fight, fighting)
    return f"ROUND {fight.round}"


def who_fell(fight: Fight) -> list[str]:
    """From the record and not the events, so that corrections count. The deadliest come first."""
    by_slayer: dict[int, list[Fall]] = {}
    for fall in fight.falls:
        if fall.to:
            by_slayer.setdefault(fall.to, []).append(fall)
    lines = [
        f"{DOTS[fight[slayer].side]} **{name(fight, slayer)}** slew {_fallen(fight, falls)}."
        for slayer, falls in sorted(by_slayer.items(), key=lambda kills: -len(kills[1]))
    ]
    for fate, words in ("slain", "Also slain" if lines else "Slain"), ("fled", "Fled"):
        if falls := [f for f in fight.falls if not f.to and fight[f.figure].fate == fate]:
            lines.append(f"{words}: {_fallen(fight, falls)}.")
    return lines or ["Nobody fell."]


def _fallen(fight: Fight, falls: Sequence[Fall]) -> str:
    return listed(f"{name(fight, fall.figure)} (round {fall.round})" for fall in falls)


def result(fight: Fight) -> list[str]:
    victor = fight.result.victor if fight.result else None
    lines = [f"**{verdict(fight, victor)}** It took {counted(fight.round, 'round')}."]
    for side in SIDES:
        standing, band = len(fight.standing(side)), len(fight.band(side))
        lines.append(f"{banner(fight, side)}: {standing} of {band} standing")
    return lines
