from bot.suite.random_play import CountedDice, play_at_random, random_options, reloaded

__all__ = ["CountedDice", "play_at_random", "random_options", "reloaded"]
