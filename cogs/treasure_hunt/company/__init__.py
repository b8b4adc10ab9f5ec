"""/hunt company: heroes who last a season, their town, and setting out."""
