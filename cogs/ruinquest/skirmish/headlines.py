"""The title of a move: its biggest news."""

from collections.abc import Sequence

from bot.kit.text import plain
from cogs.ruinquest.skirmish.words import side_name
from rules.ruinquest.skirmish import events
from rules.ruinquest.skirmish.battle import Battle

_INITIATIVE = 4


def headline(battle: Battle, story: Sequence[events.Happening]) -> str:
    if not battle.round:
        return "NO BATTLE TODAY" if battle.ending else "THE WARBANDS MEET"
    weight, news = max(
        (_news(battle, event) for event in story), key=lambda n: n[0], default=(0, "")
    )
    if not weight:
        side = battle.first if battle.turn is None else battle.turn
        news = "the battle ends" if battle.ending else f"{side_name(battle, side)} to act"
    began = [event for event in story if isinstance(event, events.RoundBegan)]
    # A move that ends a round is told as part of it, unless the next one is all the news.
    earlier = bool(began) and weight > _INITIATIVE
    return f"ROUND {battle.round - earlier} · {plain(news.upper())}"


def _news(battle: Battle, event: events.Happening) -> tuple[int, str]:
    def name(number: int) -> str:
        return battle[number].figure.name

    match event:
        case events.Conceded():
            return 9, f"the {side_name(battle, event.side)} yield"
        case events.Harm() if not event.left:
            return 8, f"{name(event.target)} falls"
        case events.NerveTried(cause="morale") if event.test and not event.test.passed:
            return 7, f"{name(event.figure)} flees"
        case events.MoonChosen(invoked=True):
            return 6, "the Red Moon rises"
        case events.RuneCast():
            return 5, f"{name(event.figure)} calls on {event.rune}"
        case events.RoundBegan():
            return _INITIATIVE, f"{side_name(battle, event.roll.first)} first"
        case events.Struck():
            verb = "wounds" if event.blow.wounds else "hits" if event.blow.landing else "misses"
            return 2 + bool(event.blow.wounds), f"{name(event.figure)} {verb} {name(event.target)}"
        case events.Moved():
            return 1, f"{side_name(battle, battle[event.figure].side)} on the move"
    return 0, ""
