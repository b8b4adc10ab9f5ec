"""A fight with real miniatures. The players measure, and the skirmish's rules do the rest."""
