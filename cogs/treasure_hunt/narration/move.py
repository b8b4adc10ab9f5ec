"""One move's events as a story, with its headline."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from cogs.treasure_hunt.narration import camping, exploring, fighting, searching
from cogs.treasure_hunt.narration.story import Story
from rules.treasure_hunt import events as e
from rules.treasure_hunt.state import Delve
from rules.treasure_hunt.tables.creatures import Creature
from rules.treasure_hunt.travel import obstacles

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
    e.Aided: searching.aided,
}
_ENDINGS = {"walked": "DAYLIGHT", "teleported": "DAYLIGHT", "perished": "NOBODY COMES BACK"}


def narrate(delve: Delve, events: Sequence[e.HuntEvent], players: Sequence[str]) -> list[str]:
    story = Story(delve)
    if any(isinstance(event, e.Arrived) and event.new and event.area == 1 for event in events):
        exploring.set_out(story, players)
    for tell_together, alike in groupby(events, key=_teller_of_a_run):
        run = list(alike)
        if tell_together:
            tell_together(story, run)
            story.previous = run[-1]
            continue
        for event in run:
            _TELLERS[type(event)](story, event)
            story.previous = event
    return story.finished()


def _teller_of_a_run(event: e.HuntEvent) -> Callable[[Story, Any], None] | None:
    """Small deeds and finds that come one after another are told together."""
    if isinstance(event, e.Handled):
        return camping.meal if camping.is_a_meal(event) else camping.handling
    if isinstance(event, e.Found) and event.spoils:
        return searching.spoils
    return searching.search if isinstance(event, e.Searched | e.Found) else None


def headline(delve: Delve, events: Sequence[e.HuntEvent]) -> str:
    if delve.ending:
        return _ENDINGS[delve.ending]
    return f"Area {delve.at} · {_news(delve, events)}".upper()


def _news(delve: Delve, events: Sequence[e.HuntEvent]) -> str:
    """Why play has stopped here."""
    turns = [event for event in events if isinstance(event, e.Arrived | e.FightEnded)]
    if delve.in_opening and delve.foes:
        chief, several = _chief([foe.tag for foe in delve.foes])
        return f"{chief.plural if several else chief.label}!"
    if delve.fight:
        return "the fight goes on"
    if turns and isinstance(fight := turns[-1], e.FightEnded):
        if not fight.won:
            return "the party breaks off"
        chief, several = _chief(fight.foes)
        return f"the {chief.plural} fall" if several else f"the {chief.label} falls"
    if delve.search:
        return "the search"
    if delve.here.open_exits and obstacles.is_unsafe(delve, delve.here):
        return "a dangerous way on"
    if any(item.type.magic for item in delve.floor):
        return "something magic"
    return "treasure" if any(item.wealth for item in delve.floor) else "camp"


def _chief(foes: Sequence[e.FoeTag]) -> tuple[Creature, bool]:
    """The first in line, and whether there are more of its kind."""
    return foes[0].creature, sum(foe.creature is foes[0].creature for foe in foes) > 1
