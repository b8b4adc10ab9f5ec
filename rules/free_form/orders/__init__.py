"""Activations: reading an order, checking it, agreeing its terms and carrying it out."""
