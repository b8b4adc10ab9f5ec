"""Draws a BoardPicture."""
