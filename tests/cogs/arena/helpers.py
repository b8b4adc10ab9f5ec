from bot.kit.cards import Button, Press
from bot.kit.context import Desk, Player
from cogs.arena import PRESENTER
from rules.arena import GAME
from tests.rules.arena.helpers import NAMES


def desk_of(state, seat=None, names=NAMES):
    return Desk(
        players=[Player(name) for name in names[: len(state.seats)]],
        waiting=GAME.waiting_on(state),
        seats=[] if seat is None else [seat],
        _view=lambda seat: GAME.view(state, seat),
    )


def scene_of(state, seat=None, names=NAMES):
    return desk_of(state, seat, names).scene(seat)


def pressing(control, *values):
    return Press(verb=control.verb, args=[str(arg) for arg in control.args], values=values)


def offers(card):
    """Every button and menu option on a card, as (label, press)."""
    for control in card.controls:
        if isinstance(control, Button):
            yield control.label, pressing(control)
        else:
            yield from ((each.label, pressing(control, each.value)) for each in control.options)


def click(desk, reply, *labels):
    for wanted in labels:
        press = next(press for label, press in offers(reply) if label.startswith(wanted))
        reply = PRESENTER.press(desk, press)
    return reply


def text_of(card):
    return "\n".join(card.lines)
