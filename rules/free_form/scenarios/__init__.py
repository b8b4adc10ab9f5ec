"""Scenarios: the board, the ruins and what each side is after."""
