"""The game master's voice: events and views as lines of text."""
