"""Odd Coin: guess whether all the hidden coins add up to an odd number."""
