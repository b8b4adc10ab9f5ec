"""Arriving, choosing a passage and getting through it."""
