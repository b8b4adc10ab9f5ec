"""The warriors found in a text so far, and the one that its next line may be about."""

from dataclasses import dataclass, field

from rules.core.typed import name_key
from rules.mordheim.rosters.enlisting import units_of
from rules.mordheim.rosters.facts import Facts
from rules.mordheim.rosters.listing import Listing, grouped
from rules.mordheim.rosters.roster import MOST_WARRIORS, Role
from rules.mordheim.rosters.text.layout import Line
from rules.mordheim.rosters.units import units_called

Entry = tuple[Line, Facts]


@dataclass
class Enrolment:
    found: list[Entry] = field(default_factory=list)
    current: Entry | None = None
    section: Role | None = None
    group: Facts | None = None
    """A heading such as Group 2 (3 xp), which its members share."""
    name: Line | None = None
    """A name on a line of its own, for the warrior on the next."""
    _members: list[list[Facts]] = field(default_factory=list)
    _named: dict[str, Entry] = field(default_factory=dict)

    def open_section(self, role: Role | None, group: Facts | None) -> None:
        self.section, self.group, self.current = role, group, None
        self._members.append([])

    def called(self, name: str) -> Entry | None:
        return self._named.get(name_key(name))

    def enlist(self, line: Line, facts: Facts) -> None:
        first, self.name = self.name or line, None
        if first is not line:
            facts.troop, facts.name = facts.troop or facts.name, first.facts.name
            facts.xp = first.facts.xp if facts.xp is None else facts.xp
        facts.listed_under = self.section
        if self.group and facts.xp is None:
            facts.xp = self.group.xp
        if not line.explicit and (earlier := self._listed_before(first, facts)):
            self.current = first, earlier
            return
        self.current = first, facts
        self.found.append(self.current)
        if self.group:
            self._members[-1].append(facts)
        if not units_called(facts.name):
            self._named[name_key(facts.name)] = self.current

    def _listed_before(self, line: Line, facts: Facts) -> Facts | None:
        """One warrior may be in a summary and then be given in full. It adds to the first."""
        if not (entry := self.called(facts.name)):
            return None
        first, earlier = entry
        if first.shape == line.shape and bool(earlier.profile) == bool(facts.profile):
            return None
        earlier.fill_in(facts)
        return earlier

    def take_profile(self, facts: Facts) -> bool:
        """Whether it was the profile of the warrior above, perhaps headed by its type."""
        if not (self.current and facts.profile) or self.current[1].profile or facts.size:
            return False
        above = self.current[1]
        if {*units_of(facts)} & {*units_of(above)} or facts.name in ("", "Profile", above.name):
            above.profile = facts.profile
        return bool(above.profile)

    def take_row_of_profiles(self, facts: Facts) -> bool:
        """Whether it was the profile of an earlier warrior, in a table that follows the list."""
        if not facts.profile or facts.size or facts.equipment or facts.xp is not None:
            return False
        name = facts.name.casefold()
        for _, earlier in self.found[:MOST_WARRIORS]:
            if not earlier.profile and name in (earlier.name.casefold(), earlier.troop.casefold()):
                earlier.profile = facts.profile
                return True
        return False

    def hand_to(self, listing: Listing) -> None:
        merged = {id(facts) for members in self._members for facts in members}
        merged -= {id(facts) for members in self._members for facts in grouped(members)}
        for line, facts in self.found:
            if id(facts) not in merged:
                with listing.reading(f"line {line.number}", line.text):
                    listing.add(facts)
                listing.faults += (
                    f"I took “{stray[:60]}” for equipment of {facts.name}. Is it about warriors?"
                    for stray in facts.strays
                )
