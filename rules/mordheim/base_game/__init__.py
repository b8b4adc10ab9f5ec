"""The dice of Mordheim itself, which need no match."""
