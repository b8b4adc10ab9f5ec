"""Typing, showing and saving rosters."""
