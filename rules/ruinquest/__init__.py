"""RuinQuest, a quick Dragon Pass skirmish game by Maff."""
