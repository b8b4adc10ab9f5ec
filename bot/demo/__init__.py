"""The real bot and cogs in a simulated Discord, shown in a local browser page."""
