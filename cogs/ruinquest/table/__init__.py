"""A fight with real miniatures: the bot rolls, and keeps the wounds."""
