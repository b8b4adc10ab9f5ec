"""The procedure that the three scenarios share."""
