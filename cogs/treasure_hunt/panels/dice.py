"""Dice: the moves of the open question's post, blow by blow."""

from collections.abc import Sequence

from bot.kit.cards import Card, Press
from bot.kit.context import Desk, Review
from cogs.treasure_hunt.narration import move
from rules.treasure_hunt.events import HuntEvent
from rules.treasure_hunt.state import View


def show(desk: Desk[View], _: Press) -> Review:
    def draw(moves: Sequence[Sequence[HuntEvent]]) -> Card:
        players = [player.name for player in desk.players]
        told = [line for events in moves for line in move.narrate(desk.view(), events, players)]
        key = "-# 🎲4 (3+) is a 4, where 3 or more was needed. /match log has earlier moves."
        return Card(title="EVERY DIE", lines=[*(told or ["Nothing was rolled."]), key])

    return Review(draw)
