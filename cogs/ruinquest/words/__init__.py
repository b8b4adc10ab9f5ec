"""The words for dice and figures, shared by quick rolls and the skirmish."""

COLOUR = 0xB87333
"""Bronze."""
