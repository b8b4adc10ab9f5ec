"""A delve's headlines, its turning points and its score."""

from collections.abc import Sequence

from bot.kit.chronicle import Moment, weightiest
from bot.kit.text import counted
from cogs.treasure_hunt import words
from cogs.treasure_hunt.words import hero_name
from rules.core import Outcome
from rules.treasure_hunt import events as e
from rules.treasure_hunt.game import HuntOutcome
from rules.treasure_hunt.state import Delve
from rules.treasure_hunt.tables.areas import Place
from rules.treasure_hunt.tables.creatures import CREATURES, Creature
from rules.treasure_hunt.tables.terms import Need, Trap
from rules.treasure_hunt.travel import obstacles

_ENDINGS = {"walked": "DAYLIGHT", "teleported": "DAYLIGHT", "perished": "NOBODY COMES BACK"}
_CAUSES: dict[str, str] = {
    **{creature: f"was killed by {words.a_or_an(creature.label)}" for creature in Creature},
    **{trap: f"was killed by a {trap.label}" for trap in Trap},
    **{place: f"did not survive the {place.label}" for place in Place},
    **{need: f"died of {need}" for need in Need},
    Creature.SLIME: "was killed by a Slime",
    Place.FROZEN: "fell on the ice",
    Place.SUBMERGED: "drowned",
    "forcing": "died forcing a magic item",
}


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


def turning_points(delve: Delve, events: Sequence[e.HuntEvent]) -> list[str]:
    depth = max(area.depth for area in delve.areas)
    opening = (
        f"{words.names(delve, range(len(delve.heroes)))} explored "
        f"{counted(len(delve.areas), 'area')} of the {delve.options.site}"
    )
    opening += f", and went {depth} deep." if depth else "."
    return [opening, *weightiest((_moment(delve, event) for event in events), 7)]


def _moment(delve: Delve, event: e.HuntEvent) -> Moment | None:
    match event:
        case e.Died():
            name = words.names(delve, [event.seat])
            return 100, f"Area {event.area}: **{name}** {_CAUSES[event.cause]}."
        case e.FightEnded():
            might = sum(CREATURES[f.creature].hp * CREATURES[f.creature].damage for f in event.foes)
            verb = "beat" if event.won else "fled from"
            return might, f"Area {event.area}: they {verb} {words.crowd(event.foes)}."
        case e.Found() if (worth := sum(item.wealth for item in event.items)) > 1:
            haul = words.things(item.name for item in event.items)
            return 2 * worth, f"Area {event.area}: they found {haul}."
        case e.Handled(how="bind"):
            return 9, f"{words.names(delve, [event.seat])} could not let go of a {event.item.name}."
        case e.Ended(how="teleported"):
            return 50, "A Teleport spell brought them home."
    return None


def result(delve: Delve, outcome: Outcome) -> list[str]:
    assert isinstance(outcome, HuntOutcome)
    if outcome.ending == "perished":
        return ["**Nobody came back.** The delve is lost."]
    if outcome.party_score:
        lines = [f"**The party wins, with {outcome.party_score} Wealth.**"]
    else:
        lines = ["**Alive, but with empty pockets.** The delve is a draw."]
    for hero in delve.heroes:
        haul = words.things(item.name for item in hero.gear if item.wealth)
        score = f"{hero.wealth}{f' ({haul})' if haul else ''}" if hero.hp else "💀"
        crown = " · the richest 👑" if hero.seat in outcome.richest else ""
        lines.append(f"{hero_name(hero)}: {score}{crown}")
    return lines
