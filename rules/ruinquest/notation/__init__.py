"""Figures, attacks and orders as players type them. Whatever is written here reads back."""
