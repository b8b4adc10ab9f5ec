"""Everything that rolls dice or changes a match."""
