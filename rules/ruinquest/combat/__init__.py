"""The dice of a fight, shared by quick rolls, duels and the skirmish."""
