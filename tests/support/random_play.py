"""The checks that every game must pass, whatever legal moves its players make."""

import enum
import typing

from rules.core import Refusal, ScriptedDice, SeededDice
from rules.core.simulation import MOVE_LIMIT

RANDOM_MOVES = 120
"""After these, standing orders play on, since only they promise to end a match."""


class CountedDice(SeededDice):
    drawn = 0

    def roll(self, sides):
        self.drawn += 1
        return super().roll(sides)


def random_options(game, whim):
    """Throws each house-rule switch at random."""
    defaults = game.formats.options.validate_python({})
    switches = {}
    for name, field in type(defaults).model_fields.items():
        kind = field.annotation
        if kind is bool:
            switches[name] = whim.pick([True, False])
        elif typing.get_origin(kind) is typing.Literal:
            switches[name] = whim.pick(typing.get_args(kind))
        elif isinstance(kind, type) and issubclass(kind, enum.Enum):
            switches[name] = whim.pick(list(kind))
    return game.formats.options.validate_python(switches)


def reloaded(adapter, value):
    loaded = adapter.validate_json(adapter.dump_json(value))
    assert loaded == value
    return loaded


def try_stray_action(game, state, seat, action):
    """Any seat may send any action. It is played, or refused with no change and no die."""
    saved = game.formats.state.dump_json(state)
    scratch, dice = game.formats.state.validate_json(saved), CountedDice(0)
    try:
        game.apply(scratch, seat, action, dice)
    except Refusal as refusal:
        assert str(refusal)
        assert dice.drawn == 0, f"{action!r} drew a die and was then refused"
        assert game.formats.state.dump_json(scratch) == saved, f"refusing {action!r} changed things"


def play_at_random(game, seed, watch=lambda state, events, seats: None):
    """Plays a match, saving and loading at each step, and then again from its list of moves."""
    formats, whim, dice = game.formats, SeededDice(f"whim {seed}"), SeededDice(seed)
    options = reloaded(formats.options, random_options(game, whim))
    entries = [reloaded(formats.entry, entry) for entry in game.line_up(options, whim)]
    seats = range(len(entries))
    assert game.min_seats <= len(entries) <= game.max_seats
    step = game.set_up(options, [entry.model_copy(deep=True) for entry in entries], dice)
    moves, story, offered = [], list(step.events), []

    while True:
        state = reloaded(formats.state, step.state)
        watch(state, reloaded(formats.events, list(step.events)), len(entries))
        waiting = game.waiting_on(state)
        assert bool(waiting) == (game.outcome(state) is None)
        if offered and len(moves) < RANDOM_MOVES:
            try_stray_action(game, state, whim.pick(seats), whim.pick(offered))
        if not waiting:
            break
        assert len(moves) < MOVE_LIMIT, "the match does not end"
        seat = whim.pick(waiting)
        view = game.view(state, seat)
        if len(moves) < RANDOM_MOVES and whim.d6() > 1:
            choices = game.choices(view)
            assert choices, "a seat is waited on and has nothing to choose"
            action = whim.pick(choices)
            offered += [action, whim.pick(choices)]
            game.preview(view, action)
        else:
            action = game.default(view)
        moves.append((seat, reloaded(formats.action, action)))
        step = game.apply(state, *moves[-1], dice)
        story += step.events

    for action in offered[-3:]:
        try:
            game.apply(state, 0, action, ScriptedDice())
        except Refusal:
            continue
        raise AssertionError(f"{action!r} was played after the end")

    dice = SeededDice(seed)
    step = game.set_up(options, entries, dice)
    retold = list(step.events)
    for seat, action in moves:
        step = game.apply(step.state, seat, action, dice)
        retold += step.events
    assert retold == story
    assert step.state == state
    return state
