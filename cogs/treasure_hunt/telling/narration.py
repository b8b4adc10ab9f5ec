"""One move's events as a story, with its headline."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from cogs.treasure_hunt.telling import camping, exploring, fighting
from cogs.treasure_hunt.telling.story import Story
from rules.treasure_hunt import events as e
from rules.treasure_hunt.state import Delve

_TELLERS: dict[type, Callable[[Story, Any], None]] = {
    e.Arrived: exploring.arrived,
    e.TrapRolled: exploring.trap_rolled,
    e.TrapMet: exploring.trap_met,
    e.EncounterRolled: exploring.encounter_rolled,
    e.Changed: exploring.changed,
    e.Weakened: exploring.weakened,
    e.Decided: exploring.decided,
    e.Crossed: exploring.crossed,
    e.Ended: exploring.ended,
    e.Acted: fighting.acted,
    e.Wounded: fighting.wounded,
    e.Struck: fighting.struck,
    e.AbilityUsed: fighting.ability_used,
    e.Arced: fighting.arced,
    e.Warded: fighting.warded,
    e.BrokeOff: fighting.broke_off,
    e.FightEnded: fighting.fight_ended,
    e.Hurt: fighting.hurt,
    e.Died: fighting.died,
    e.Shaken: fighting.shaken,
    e.Poisoned: fighting.poisoned,
    e.Froze: fighting.froze,
    e.Lost: camping.lost,
    e.Gained: camping.gained,
    e.SpellCast: camping.spell_cast,
    e.Studied: camping.studied,
    e.Revealed: camping.revealed,
    e.Aided: camping.aided,
    e.Searched: camping.searched,
    e.Found: camping.found,
}
_ENDINGS = {"walked": "DAYLIGHT", "teleported": "DAYLIGHT", "perished": "NOBODY COMES BACK"}


def narrate(delve: Delve, events: Sequence[e.HuntEvent]) -> list[str]:
    story = Story(delve)
    for is_a_meal, alike in groupby(events, key=_grouping):
        run = list(alike)
        handled = [event for event in run if isinstance(event, e.Handled)]
        if handled:
            (camping.meal if is_a_meal else camping.handling)(story, handled)
            story.previous = handled[-1]
            continue
        for event in run:
            _TELLERS[type(event)](story, event)
            story.previous = event
    return story.lines[:-1] if story.lines[-1:] == [""] else story.lines


def _grouping(event: e.HuntEvent) -> bool | None:
    """Runs of small deeds are told together: meals apart from the rest."""
    return camping.is_a_meal(event) if isinstance(event, e.Handled) else None


def headline(delve: Delve, events: Sequence[e.HuntEvent]) -> str:
    if delve.ending:
        return _ENDINGS[delve.ending]
    news = delve.here.place.label
    turns = [event for event in events if isinstance(event, e.Arrived | e.FightEnded)]
    if delve.fight:
        news = f"the fight, cycle {delve.fight.cycle}" if delve.fight.cycle else news
    elif turns and isinstance(turns[-1], e.FightEnded):
        news = _outcome(turns[-1])
    return f"Area {delve.at} · {news}".upper()


def _outcome(fight: e.FightEnded) -> str:
    if not fight.won:
        return "a narrow escape"
    chief = fight.foes[0].creature
    several = sum(foe.creature is chief for foe in fight.foes) > 1
    return f"the {chief.plural} fall" if several else f"the {chief.label} falls"
