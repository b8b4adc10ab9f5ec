"""Searching, labelling the locations and looking at a guest's hand."""

from fractions import Fraction
from typing import Literal

from rules.core import Chance, Dice, Event, PlayerText, Refusal
from rules.mordheim.base_game.checks import at_least
from rules.mordheim.battle.report import Events, Report, require_between
from rules.mordheim.battle.state import Chest, Who
from rules.mordheim.chest.state import NARROWEST_SPACING, ChestState, Deal, Ruins
from rules.mordheim.layouts import TableSize
from rules.mordheim.rosters.roster import LONGEST_NAME, MOST_WARRIORS

SUCCESS = 6


class CountersCalled(Event):
    kind: Literal["counters_called"] = "counters_called"
    counters: int
    table: TableSize
    table_assumed: bool
    crowded: bool


class HandDealt(Event):
    kind: Literal["hand_dealt"] = "hand_dealt"
    warband: int
    hand: tuple[int, ...]


class HandViewed(Event):
    kind: Literal["hand_viewed"] = "hand_viewed"
    warband: int


class HandsShown(Event):
    kind: Literal["hands_shown"] = "hands_shown"
    deal: Deal


class Searched(Event):
    kind: Literal["searched"] = "searched"
    warband: int
    location: int
    searchers: int
    failures: int
    face: int | None
    """None when success was automatic."""
    result: Literal["failed", "empty", "chest"]
    holder: int | None = None


class Labelled(Event):
    kind: Literal["labelled"] = "labelled"
    labels: dict[int, PlayerText | None]


class SpacingCut(Event):
    kind: Literal["spacing_cut"] = "spacing_cut"
    spacing: int


def search_need(searchers: int, failures: int) -> int:
    """1 means automatic."""
    return max(1, SUCCESS - (searchers - 1) - failures)


def search_odds(searchers: int, failures: int) -> Fraction:
    return at_least(search_need(searchers, failures))


class Search(Report):
    kind: Literal["search"] = "search"
    warband: int
    location: int
    searchers: int = 1
    finder: int | None = None
    """The searcher who earns the experience if the chest is here."""

    def check(self, battle: Ruins) -> None:
        if battle.chest:
            raise Refusal(
                f"The chest was found at {battle.chest.found_at}, so the searching is over. "
                "Report who carries it off."
            )
        if battle.require_location(self.location).cleared:
            left = ", ".join(str(location.number) for location in battle.unsearched)
            raise Refusal(f"Location {self.location} is known to be empty. Still open: {left}.")
        battle.require_standing(Who(warband=self.warband, warrior=self.finder), handy=True)
        battle.require_turn(self.warband)
        require_between("The number of searchers", self.searchers, 1, MOST_WARRIORS)
        if battle.times_done(f"search {self.location}"):
            raise Refusal(f"Location {self.location} has had its roll this turn. End the turn.")
        if self.searchers > (free := free_searchers(battle, self.warband)):
            name = battle.warbands[self.warband].name
            raise Refusal(
                f"{name}: only {free} can still search, not {self.searchers}. Animals cannot, "
                "and each warrior searches once a turn."
            )

    def chances(self, battle: Ruins) -> tuple[Chance, ...]:
        failures = battle.require_location(self.location).failures.get(self.warband, 0)
        need = search_need(self.searchers, failures)
        return (Chance(of="search", odds=at_least(need), need=need),)

    def play(self, battle: ChestState, dice: Dice) -> Events:
        location = battle.require_location(self.location)
        failures = location.failures.get(self.warband, 0)
        need = search_need(self.searchers, failures)
        face = dice.d6() if need > 1 else None
        battle.searches += 1
        battle.mark_done(f"search {self.location}")
        battle.mark_done("searcher", self.searchers)

        result: Literal["failed", "empty", "chest"]
        if face is not None and face < need:
            result, location.failures[self.warband] = "failed", failures + 1
        elif self.location == battle.secret.sealed:
            result, battle.chest = "chest", Chest(found_at=self.location, found_by=self.warband)
            battle.earn(Who(warband=self.warband, warrior=self.finder), "find")
        else:
            result, location.cleared, location.failures = "empty", True, {}
            if battle.name_holder:
                hands = enumerate(battle.secret.hands)
                location.holder = next(seat for seat, hand in hands if self.location in hand)
        yield Searched(
            warband=self.warband,
            location=self.location,
            searchers=self.searchers,
            failures=failures,
            face=face,
            result=result,
            holder=location.holder,
        )


def free_searchers(battle: Ruins, seat: int) -> int:
    warband = battle.warbands[seat]
    standing = warband.standing()
    if standing is None:
        standing = MOST_WARRIORS
    animals = (n for n, line in warband.warriors.items() if "animal" in line.traits)
    handy = standing - sum(warband.standing(number) or 0 for number in animals)
    return max(0, handy - battle.times_done("searcher"))


class Label(Report):
    kind: Literal["label"] = "label"
    labels: dict[int, PlayerText | None]

    def check(self, battle: Ruins) -> None:
        if not self.labels:
            raise Refusal("No label has changed. Write one a line, such as: 4 bell tower")
        for number, label in self.labels.items():
            battle.require_location(number)
            if label and len(label) > LONGEST_NAME:
                raise Refusal(
                    f"The label for {number} is too long. Keep to {LONGEST_NAME} characters."
                )

    def play(self, battle: Ruins, dice: Dice) -> Events:
        for number, label in self.labels.items():
            battle.require_location(number).label = label or None
        yield Labelled(labels=self.labels)


class CutSpacing(Report):
    """No legal spot is left for the next counter."""

    kind: Literal["cut_spacing"] = "cut_spacing"

    def check(self, battle: Ruins) -> None:
        if battle.searches:
            raise Refusal("Searching has begun, so the counters stay where they are.")
        if battle.spacing <= NARROWEST_SPACING:
            raise Refusal(
                f"{NARROWEST_SPACING}″ is the least spacing. Add an enclosure for the next counter."
            )

    def play(self, battle: Ruins, dice: Dice) -> Events:
        battle.spacing -= 1
        yield SpacingCut(spacing=battle.spacing)


class ViewHand(Report):
    """Tells the table that a guest's hand is on someone else's phone."""

    kind: Literal["view_hand"] = "view_hand"
    warband: int

    def check(self, battle: Ruins) -> None:
        battle.require_warband(self.warband)

    def play(self, battle: Ruins, dice: Dice) -> Events:
        yield HandViewed(warband=self.warband)


ChestReport = Search | Label | CutSpacing | ViewHand
ChestEvent = CountersCalled | HandDealt | HandViewed | HandsShown | Searched | Labelled | SpacingCut
