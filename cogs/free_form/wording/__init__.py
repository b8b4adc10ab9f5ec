"""What the game master says."""
