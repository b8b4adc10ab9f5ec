"""Hands, packs and what goes in them."""
