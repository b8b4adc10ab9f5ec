"""Buttons that several questions and panels share."""

from typing import Literal

from bot.kit.cards import Button
from cogs.treasure_hunt.codes import encode
from rules.treasure_hunt.actions import Action

Style = Literal["primary", "secondary", "success", "danger"]

PACK = Button(verb="pack", label="Pack", lasting=True, new_row=True)
SAY = Button(verb="say", label="Say…", lasting=True, opens_form=True)
DICE = Button(verb="dice", label="Dice", lasting=True)
OTHER = Button(verb="other", label="Other…")
MAP = Button(verb="map", label="Map", lasting=True)

LAST_ROW = (PACK, SAY, DICE, OTHER)
"""The host's Auto fills it."""


def answer(label: str, action: Action, style: Style = "secondary") -> Button:
    return Button(verb="answer", args=[encode(action)], label=label, style=style)
