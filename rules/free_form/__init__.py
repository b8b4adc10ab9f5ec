"""Free Form: a skirmish with no statistics, in which the players agree what each die needs."""
