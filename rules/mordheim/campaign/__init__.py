"""What lasts from one battle to the next."""
