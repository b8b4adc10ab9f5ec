"""The host. It knows Discord and the database, and no game by name."""
