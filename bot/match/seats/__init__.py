"""Who plays a seat: stepping away, coming back, and handing it on."""

from bot.match.seats.presence import HAPPENINGS, TAKE_BACK, hand_to, leave, rejoin, vacate, welcome
from bot.match.seats.replacing import accept, replace, withdraw

__all__ = [
    "HAPPENINGS",
    "TAKE_BACK",
    "accept",
    "hand_to",
    "leave",
    "rejoin",
    "replace",
    "vacate",
    "welcome",
    "withdraw",
]
