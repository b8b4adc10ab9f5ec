"""Slash commands, wording and pictures: one package a game, plus those that need none."""
