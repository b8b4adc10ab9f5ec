"""Haunted Gold: stashes that pay by the die, and possess the greedy."""
