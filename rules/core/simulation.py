"""Matches with no people in them."""

from collections.abc import Callable
from typing import Any

from rules.core.dice import Dice
from rules.core.game import AnyGame

MOVE_LIMIT = 5_000
"""No game comes near this, so a match that reaches it is stuck."""


def play_out(
    game: AnyGame, state: Any, dice: Dice, choose: Callable[[int, Any], Any] | None = None
) -> Any:
    """Plays on with `choose(seat, view)`, or else computer players, and gives the last state."""
    for _ in range(MOVE_LIMIT):
        waiting = game.waiting_on(state)
        if not waiting:
            break
        seat = waiting[0]
        view = game.view(state, seat)
        action = choose(seat, view) if choose else game.computer(view)
        state = game.apply(state, seat, action, dice).state
    return state


def exhibition(game: AnyGame, dice: Dice) -> Any:
    """The last state of a match between computer players, under the default house rules."""
    options = game.formats.options.validate_python({})
    return play_out(game, game.set_up(options, game.line_up(options, dice), dice).state, dice)
