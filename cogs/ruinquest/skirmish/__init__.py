"""The skirmish: its lobby, story, orders and picture."""
