"""What a game's cog is written with."""
