"""Recruits, written as the lines of a roster are."""

from rules.mordheim.rosters.reading import read_roster
from rules.mordheim.rosters.roster import Roster, Warrior


def read_recruits(text: str, roster: Roster) -> tuple[Warrior, ...]:
    return read_roster(text, roster.name).roster.warriors
