"""A company: the heroes who last from one delve to the next, for a season (CO-11 to CO-19)."""
