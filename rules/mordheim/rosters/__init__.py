"""Warband rosters, and reading them from pasted text."""
