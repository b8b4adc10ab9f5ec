from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from bot.kit.cards import Button
from bot.kit.context import Lobby
from bot.kit.presenter import Question
from bot.kit.text import listed
from cogs.mordheim.battle.panels import chest
from cogs.mordheim.battle.panels.slip import Panel, opener
from cogs.mordheim.battle.presenter import BattlePresenter
from cogs.mordheim.battle.words import Names
from cogs.mordheim.house import panels, questions, situation
from cogs.mordheim.house.panels import perils
from cogs.mordheim.words import inches
from rules.mordheim.house.game import HouseOptions, OldHouse
from rules.mordheim.house.state import House
from rules.mordheim.rosters.roster import Roster


class HousePresenter(BattlePresenter[HouseOptions, House]):
    game = OldHouse()
    title = "This Ol' House"
    blurb = "A fortune upstairs, and a floor that will not bear looking for it."
    colour = 0xA8683A
    how_to_play = (
        "A Mordheim scenario for 2-8 warbands at a real or virtual table.",
        "Press Moved for each warrior that moves in the house, and Combat for each fight in it. "
        "I roll the check and the mishap, and ask for any number that I need.",
        "Search a Fortune counter to find the chest, and carry it off your own edge to win.",
        "With profiles in your roster, falls and injuries roll themselves.",
    )
    panels: ClassVar[Mapping[str, Panel]] = {
        "move": panels.move,
        "melee": panels.melee,
        "search": panels.search,
        "counters": panels.counters,
        "heights": panels.heights,
        "carry": panels.carry,
        "carry_off": chest.carry_off,
        "drop": chest.drop,
        "peril": perils.settle,
        "climb": perils.climb,
    }

    def house_rules(self, options: HouseOptions) -> Iterable[str]:
        if options.house_chart == "seven":
            yield "all seven mishaps are equally likely"
        if options.counters:
            yield f"{options.counters} Fortune counters"
        yield from super().house_rules(options)

    def lobby_notes(self, lobby: Lobby[HouseOptions, Roster]) -> Sequence[str]:
        each = (listed(map(inches, heights)) for heights in lobby.options.buildings)
        return [f"Upper floors: {'; '.join(each)}", *super().lobby_notes(lobby)]

    def field(self, names: Names[House], *, in_full: bool) -> Iterator[str]:
        return situation.field(names, in_full=in_full)

    def ask(self, names: Names[House]) -> Question:
        return questions.ask(names)

    def extras(self, battle: House) -> Sequence[Button]:
        return [
            *([questions.COUNTERS] if battle.counters else []),
            opener("heights", "Floor heights…"),
        ]
