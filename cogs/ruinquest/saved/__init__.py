"""Figures that players keep: the shelf, its panels and its forms."""
