"""Odds, legal choices and the computer player. All of it works from a view."""
