"""Figures: what they are, how they are rolled, and how they are written down."""
