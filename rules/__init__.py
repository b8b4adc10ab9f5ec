"""The games. Pure: no Discord, SQL, clock, file writes or global randomness."""
