"""Slash commands, wording and pictures: one package a game, plus those that need none."""

from bot.moved import serve_old_paths

serve_old_paths()
