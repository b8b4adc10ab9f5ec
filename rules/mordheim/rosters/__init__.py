"""Warband rosters, and reading them from files and pasted text."""

from rules.mordheim.rosters.files import read_roster_file

__all__ = ["read_roster_file"]
