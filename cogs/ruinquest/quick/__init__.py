"""Rolls that need no match. Each button carries all it needs, so it outlives a restart."""
