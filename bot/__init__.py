"""The host. It knows Discord and the database, and no game by name."""

from bot.moved import serve_old_paths

serve_old_paths()
