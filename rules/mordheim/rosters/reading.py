"""A typed roster as a battle needs it, refused at its first unreadable line."""

from typing import NamedTuple

from rules.mordheim.rosters.belongings import armour_of
from rules.mordheim.rosters.listing import Listing
from rules.mordheim.rosters.pasted import clean
from rules.mordheim.rosters.roster import Roster, Warrior
from rules.mordheim.rosters.text.layout import LONGEST_LINE, lines_of
from rules.mordheim.rosters.text.reader import read_text

__all__ = ["LONGEST_LINE", "Reading", "read_roster"]

_OF_WARRIOR = {"name", "role", "size", "profile", "xp", "armour", "traits"}
_OF_ROSTER = {"name", "stated_size", "stated_leadership", "stated_rating", "extra_dice"}


class Reading(NamedTuple):
    roster: Roster
    passed_over: tuple[str, ...]
    """Phrases and lines that play no part, such as weapons."""


def read_roster(text: str, name: str = "", *, fallback: str = "") -> Reading:
    """The warband is called `name`, or else by the text's title, or else `fallback`.

    `read_roster_file` also keeps equipment and gold, and carries on past a bad line.
    """
    listing = Listing(strict=True)
    read_text(lines_of(text), listing, name)
    whole, _, passed_over = listing.finish(" ".join(clean(name).split()), fallback)
    warriors = tuple(Warrior(**w.model_dump(include=_OF_WARRIOR)) for w in whole.warriors)
    items = [item for w in whole.warriors for item in (*w.equipment, *w.skills, *w.injuries)]
    unused = [item for item in items if armour_of([item]) == armour_of([])]
    roster = Roster(warriors=warriors, **whole.model_dump(include=_OF_ROSTER))
    return Reading(roster, tuple(dict.fromkeys([*unused, *passed_over])))
