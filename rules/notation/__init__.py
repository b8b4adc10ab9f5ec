"""Dice expressions: `parser.parse` reads them, `rolling.roll` rolls them, `odds.odds` sums them up.

Nothing is imported here, so that the process that works out odds need not load pydantic, nor the
bot icepool.
"""
