"""What lasts between battles: applying a sheet, the town, and the standings."""
