"""A match as the host keeps it: its record, its moves and its housekeeping."""
