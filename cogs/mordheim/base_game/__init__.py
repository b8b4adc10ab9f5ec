"""The dice of Mordheim itself, as /mordheim rolls them."""
