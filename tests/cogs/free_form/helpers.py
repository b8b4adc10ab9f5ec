"""The presenter with a battle behind it, and no Discord."""

from bot.kit.address import Spot
from bot.kit.cards import Button, Card, Form, Menu, Press
from bot.kit.context import Desk, Play, Player, Scene
from bot.messages.controls import build_view
from cogs.free_form.presenter import PRESENTER
from rules.core import SeededDice
from rules.free_form import GAME

FARTHEST_SPOT = Spot(match=10**9, question=9999, revision=9999)


class Phone:
    """Whoever is waited on holds it, unless `seat` says otherwise."""

    def __init__(self, battle, dice=None, names=("Ann", "Bo")):
        self.battle, self.dice, self.seat = battle, dice or SeededDice(0), None
        self.players = [Player(name) for name in names]
        self.events, self.story, self.played = [], [], None
        self.card = self.question()

    @property
    def scene(self):
        return Scene(GAME.view(self.battle, None), self.players, self.battle.waiting)

    @property
    def desk(self):
        seats = self.battle.waiting[:1] if self.seat is None else [self.seat]
        return Desk(self.players, self.battle.waiting, seats, lambda s: GAME.view(self.battle, s))

    @property
    def text(self):
        return "\n".join(self.card.lines)

    def question(self):
        if self.battle.ending:
            return Card(lines=[*self.story, *PRESENTER.result(self.scene, self.battle.ending)])
        asked = PRESENTER.question(self.scene)
        return Card(
            title=PRESENTER.headline(self.scene, self.events),
            lines=[*self.story, *PRESENTER.situation(self.scene), *asked.lines],
            picture=PRESENTER.picture(self.scene, self.events),
            controls=asked.controls,
        )

    def send(self, control, values=(), fields=None):
        footer = getattr(self.card, "footer", "")
        args = [*map(str, control.args)]
        press = Press(
            verb=control.verb, args=args, values=values, fields=fields or {}, footer=footer
        )
        return self.take(PRESENTER.press(self.desk, press))

    def take(self, reply):
        if isinstance(reply, Play):
            ((seat, self.played),) = reply.moves
            self.events = GAME.apply(self.battle, seat, self.played, self.dice).events
            self.story = PRESENTER.narrate(self.scene, self.events)
            reply = self.question()
        if not isinstance(reply, Form):
            build_view(reply.controls, FARTHEST_SPOT)
        self.card = reply
        return self

    def tap(self, *labels):
        """Each is the start of a button's or an option's label, or a tuple of options."""
        for label in labels:
            wanted = label if isinstance(label, tuple) else (label,)
            for control in self.card.controls:
                if isinstance(control, Button) and control.label.startswith(wanted):
                    self.send(control)
                    break
                options = control.options if isinstance(control, Menu) else ()
                if values := [o.value for o in options if o.label.startswith(wanted)][
                    : len(wanted)
                ]:
                    self.send(control, values)
                    break
            else:
                raise AssertionError(f"no {label!r} in {self.card.controls} under {self.text}")
        return self

    def fill(self, **fields):
        return self.send(self.card, fields={b.name: b.text for b in self.card.blanks} | fields)

    def type(self, order):
        return self.take(PRESENTER.typed(self.desk, order, preview=False))
