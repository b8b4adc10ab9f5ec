"""Treasure Hunt: go down, get rich, come back alive. `TH-n` and `Dn` point into the rule book."""
