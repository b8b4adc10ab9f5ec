"""Rosters in text of no fixed format."""
