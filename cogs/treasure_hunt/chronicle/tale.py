"""The delve as a short tale, to paste to a friend."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.kit.text import capital, plain
from cogs.treasure_hunt import words
from cogs.treasure_hunt.narration import legends
from rules.treasure_hunt import events as e
from rules.treasure_hunt.gear import light
from rules.treasure_hunt.gear.item import Item
from rules.treasure_hunt.state import Delve
from rules.treasure_hunt.tables.areas import Place
from rules.treasure_hunt.tables.creatures import CREATURES, Creature
from rules.treasure_hunt.tables.terms import Need, Trap

MOST_EPISODES = 4
MOST_QUOTES = 3
_GRAVE = 100
_BLOODY = 3
_SHORT = 4

_DEATHS: dict[str, str] = {
    **{creature: f"fell to {words.a_or_an(creature.label)}" for creature in Creature},
    **{trap: f"was killed by a {trap.label}" for trap in Trap},
    **dict.fromkeys(Place, "fell, and did not get up"),
    **{need: f"died of {need}" for need in Need},
    Creature.SLIME: "fell to a Slime",
    Place.CREVICE: "leapt, and fell short",
    Place.FROZEN: "fell on the ice",
    Place.LAVA_CHAMBER: "was lost to the lava",
    Place.LAVA_FLOW: "was lost to the lava",
    Place.SUBMERGED: "drowned",
    "forcing": "forced a magic item, and died of it",
}
_ONWARD = ("{}", "further on, {},", "{}", "later, {},")
_PREPOSITIONS = {Place.STAIRS: "on", Place.RIVER: "by", Place.LAKE: "by", Place.LAVA_FLOW: "by"}
_PREPOSITIONS |= dict.fromkeys((Place.FOUNTAIN, Place.CLIFF, Place.CREVICE, Place.DROP_OFF), "at")
_VICTORIES = ("beat {}", "cut their way through {}", "saw off {}")


@dataclass
class Episode:
    """All that happened on one visit to an area."""

    arrival: e.Arrived
    events: list[e.HuntEvent] = field(default_factory=list)

    @property
    def fights(self) -> list[e.FightEnded]:
        return [event for event in self.events if isinstance(event, e.FightEnded)]

    @property
    def prizes(self) -> list[Item]:
        finds = (event for event in self.events if isinstance(event, e.Found))
        items = [item for find in finds for item in find.items if item.wealth]
        return sorted(items, key=lambda item: -item.wealth)[:3]

    @property
    def weight(self) -> int:
        profiles = (CREATURES[foe.creature] for fight in self.fights for foe in fight.foes)
        weight = sum(p.hp * p.damage for p in profiles) + sum(2 * i.wealth for i in self.prizes)
        grave = (e.Died, e.LairEntered, e.Joined)
        return weight + _GRAVE * any(isinstance(event, grave) for event in self.events)


def tale(delve: Delve, events: Sequence[e.HuntEvent]) -> list[str]:
    episodes: list[Episode] = []
    for event in events:
        if isinstance(event, e.Arrived):
            episodes.append(Episode(event))
        elif episodes:
            episodes[-1].events.append(event)
    ranked = sorted((x for x in episodes if x.weight), key=lambda episode: -episode.weight)
    told = [x for place, x in enumerate(ranked) if place < MOST_EPISODES or x.weight >= _GRAVE]
    quoted = _quotes(episodes)
    late = {event.seat for event in events if isinstance(event, e.Joined)}
    first = words.names(delve, (hero.seat for hero in delve.heroes if hero.seat not in late))
    sentences, turn = [f"{first} went down into {legends.setting(delve).name}."], 0
    for episode in episodes:
        said = [event for event in episode.events if any(event is line for line in quoted)]
        is_told = any(episode is other for other in told)
        sentences += _sentences(delve, episode, turn, said, in_full=is_told)
        turn += is_told
    sentences.append(_ending(delve, uneventful=not told))
    half = len(sentences) // 2
    if len(sentences) <= _SHORT:
        return [" ".join(sentences)]
    return [" ".join(sentences[:half]), "", " ".join(sentences[half:])]


def _quotes(episodes: Sequence[Episode]) -> list[e.Said]:
    """Last words first, then each other hero's line from the weightiest place that they spoke."""
    best: dict[int, tuple[int, e.Said]] = {}
    for episode in episodes:
        for event in episode.events:
            if isinstance(event, e.Said) and episode.weight >= best.get(event.seat, (0,))[0]:
                best[event.seat] = episode.weight, event
    latest: dict[int, e.Said] = {}
    for event in (event for episode in episodes for event in episode.events):
        if isinstance(event, e.Said):
            latest[event.seat] = event
        elif isinstance(event, e.Died) and event.seat in latest:
            best[event.seat] = 10 * _GRAVE, latest[event.seat]
    return [said for _, said in sorted(best.values(), key=lambda pair: -pair[0])[:MOST_QUOTES]]


def _sentences(
    delve: Delve, episode: Episode, turn: int, said: Sequence[e.HuntEvent], *, in_full: bool
) -> list[str]:
    clauses: list[str] = []
    sentences: list[str] = []
    if in_full and (deeds := _deeds(delve, episode, turn)):
        clauses.append(f"they {deeds}")
    for event in episode.events:
        if in_full and (clause := _befell(delve, episode, event)):
            clauses.append(clause)
    for index, clause in enumerate(clauses):
        sentences.append(
            f"{capital(clause) if index else f'{_where(delve, episode, turn)} {clause}'}."
        )
    speeches = [_quoted(delve, event) for event in said if isinstance(event, e.Said)]
    before = sum(_is_early(episode, event) for event in said)
    return [*speeches[:before], *sentences, *speeches[before:]]


def _is_early(episode: Episode, said: e.HuntEvent) -> bool:
    """Whether a fight or a death was still to come there."""
    place = next(index for index, event in enumerate(episode.events) if event is said)
    return any(isinstance(event, e.FightEnded | e.Died) for event in episode.events[place:])


def _quoted(delve: Delve, said: e.Said) -> str:
    text = plain(said.text.removesuffix(".") if not said.text.endswith("..") else said.text)
    verb = "asked" if said.text.endswith("?") else "said"
    comma = "" if said.text.endswith(("?", "!", "…", "..", ",")) else ","
    return f"“{text}{comma}” {verb} {words.names(delve, [said.seat])}."


def _where(delve: Delve, episode: Episode, turn: int) -> str:
    arrival = episode.arrival
    place = words.the_place(arrival.place)
    if delve.area(arrival.area).lair:
        return "At last, in the lair,"
    if not arrival.new:
        return f"Coming back through {place},"
    where = f"{_PREPOSITIONS.get(arrival.place, 'in')} {place}"
    return (
        f"Just inside, {where}," if arrival.area == 1 else capital(_ONWARD[turn % 4].format(where))
    )


def _toll(episode: Episode) -> str:
    hurts = [event for event in episode.events if isinstance(event, e.Hurt)]
    lost = sum(hurt.damage * len(hurt.seats) for hurt in hurts)
    return " without a scratch" if not lost else ", bleeding freely" if lost >= _BLOODY else ""


def _known_as(delve: Delve, item: Item) -> str:
    """By the name that it turned out to have."""
    return (delve.find(item.id) or item).name.removeprefix("Unknown ")


def _deeds(delve: Delve, episode: Episode, turn: int) -> str:
    deeds = []
    for fight in episode.fights[:2]:
        foes = words.crowd([foe for foe in fight.foes if foe.master] or fight.foes)
        victory = "slew {}" if any(foe.master for foe in fight.foes) else _VICTORIES[turn % 3]
        deeds.append(victory.format(foes) if fight.won else f"ran from {foes}")
    if (
        len(deeds) == 1
        and episode.fights[0].won
        and (turn % 2 or delve.area(episode.arrival.area).lair)
    ):
        deeds[0] += _toll(episode)
    met = [
        event for event in episode.events if isinstance(event, e.EncounterRolled | e.LairEntered)
    ]
    if not deeds and (foes := words.crowd(foe for meeting in met for foe in meeting.foes)):
        deeds.append(f"met {foes}")
    if haul := words.things(_known_as(delve, item) for item in episode.prizes):
        deeds.append(f"{'won' if deeds else 'found'} {haul}")
    return ", and ".join(deeds)


def _befell(delve: Delve, episode: Episode, event: e.HuntEvent) -> str | None:
    match event:
        case e.Died():
            fate, master = delve.heroes[event.seat].fate, delve.options.lair
            how = _DEATHS[event.cause]
            if fate and fate.by_master and master:
                how = f"fell to {words.master_name(master)}"
            return f"**{words.names(delve, [event.seat])}** {how}"
        case e.Joined(arrived=True):
            return f"{words.names(delve, [event.seat])} caught them up"
        case e.Handled(how="bind"):
            return f"{words.names(delve, [event.seat])} took up a {event.item.name}, for good"
        case e.MasterSlain():
            blows = [deed for deed in episode.events if isinstance(deed, e.Acted)]
            return f"the last blow was {words.names(delve, [blows[-1].seat])}'s" if blows else None
    return None


def _ending(delve: Delve, *, uneventful: bool) -> str:
    if delve.ending == "perished":
        return f"Nobody came back from {legends.setting(delve).name}."
    alive = sorted(delve.order)
    who = f"Only {words.names(delve, alive)}" if delve.dead else "They all"
    how = {"teleported": "came home by Teleport", "stair": "climbed the master's stair"}
    state = ["in the dark"] * (not light.is_lit(delve) and delve.ending == "walked")
    if limping := [hero.seat for hero in delve.party if hero.at_deaths_door]:
        name = f"{words.names(delve, limping)} " * (len(alive) > 1)
        state.append(f"{name}more dead than alive")
    sentence = ", ".join([f"{who} {how.get(delve.ending or '', 'walked out')}", *state])
    return (
        f"Nothing troubled them, and they troubled nothing. {sentence}."
        if uneventful
        else f"{sentence}."
    )
