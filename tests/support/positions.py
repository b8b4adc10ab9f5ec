"""Positions from seeded matches of the four games on a board."""

from importlib import import_module

from bot.kit.context import Desk, Player, Scene
from rules.core import SeededDice

PRESENTERS = {
    "pit": "cogs.pit_fight.presenter",
    "arena": "cogs.arena.presenter",
    "freeform": "cogs.free_form.presenter",
    "ruinquest": "cogs.ruinquest.skirmish.presenter",
}


class Position:
    """Good until the next one is asked for, since a move changes the state in place."""

    def __init__(self, presenter, step, seats):
        self.presenter, self.game, self.state = presenter, presenter.game, step.state
        self.events = [event for event in step.events if event.audience is None]
        self.players = [Player(f"Player {seat + 1}") for seat in range(seats)]
        self.waiting = self.game.waiting_on(self.state)

    def scene(self, seat=None):
        return Scene(self.game.view(self.state, seat), self.players, self.waiting)

    def desk(self, seat):
        return Desk(self.players, self.waiting, [seat], lambda s: self.game.view(self.state, s))


def positions(key, seed, options=None, entries=None, wild=False):
    """Each position with a question open. With `wild`, every other move is a random one."""
    presenter, dice = import_module(PRESENTERS[key]).PRESENTER, SeededDice(seed)
    game = presenter.game
    options = game.formats.options.validate_python(options or {})
    entries = entries or game.line_up(options, dice)
    step = game.set_up(options, entries, dice)
    while waiting := game.waiting_on(step.state):
        yield Position(presenter, step, len(entries))
        view = game.view(step.state, waiting[0])
        action = dice.pick(game.choices(view)) if wild and dice.d6() > 3 else game.computer(view)
        step = game.apply(step.state, waiting[0], action, dice)
