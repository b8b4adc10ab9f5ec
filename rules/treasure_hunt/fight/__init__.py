"""Combat, from the opening to the rewards."""
