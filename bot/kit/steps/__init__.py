"""Menus in steps. Nothing is stored: what has been answered so far rides in each control.

`draft` asks one question at a time, `slip` shows all its menus at once, and `codes` turns a
finished value into a few characters of a custom id.
"""
