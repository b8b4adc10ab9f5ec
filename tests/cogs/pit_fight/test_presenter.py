from random import Random

import pytest

from bot.kit.cards import Button, Card, Press
from bot.kit.context import Desk, Play, Player
from bot.kit.text import length
from bot.messages.controls import rows_of
from cogs.pit_fight.presenter import PRESENTER
from rules.core import Refusal, SeededDice
from rules.pit_fight import GAME
from rules.pit_fight.state import Entry, Options
from tests.rules.pit_fight.helpers import (
    BALL,
    BASHA,
    BLASTA,
    BOMB,
    BOMB_SQUIG,
    CHOPPA,
    SHELL,
    SHOUTING,
    SIX,
    SQUIG,
    pit,
    play,
    typed,
)

RUDE = "@everyone [a](http://b) `*_*_*_*"


def desk_of(state, seat, names=("Ann", "Bo")):
    players = [Player(names[n % len(names)]) for n in range(len(state.gangs))]
    return Desk(players, GAME.waiting_on(state), [seat], lambda s: GAME.view(state, s))


def press(desk, control, value=None):
    args = [str(arg) for arg in control.args]
    return PRESENTER.press(desk, Press(verb=control.verb, args=args, values=[value] * bool(value)))


def follow(desk, *labels):
    reply = PRESENTER.typed(desk)
    for label in labels:
        offered = {c.label: (c, None) for c in reply.controls if isinstance(c, Button)}
        offered |= {
            o.label: (c, o.value) for c in reply.controls for o in getattr(c, "options", ())
        }
        reply = press(desk, *next(pick for text, pick in offered.items() if text.startswith(label)))
    return reply


def assert_fits(lines, controls=()):
    text = "\n".join(lines)
    assert length(text) <= 4000 and "@everyone" not in text and "[a](" not in text
    rows_of(controls)
    assert all(len("|".join(map(str, [c.verb, *c.args]))) <= 60 for c in controls)


@pytest.mark.parametrize(("players", "seed"), [(2, 0), (2, 1), (3, 2), (4, 3), (6, 4), (12, 5)])
def test_pressing_anything_at_all_plays_a_match_within_discords_limits(players, seed):
    random, dice = Random(seed), SeededDice(seed)
    step = GAME.set_up(Options(), [Entry()] * players, dice)
    state, story = step.state, list(step.events)
    while not state.result:
        desk = desk_of(state, state.to_play, [RUDE])
        scene = desk.scene()
        question = PRESENTER.question(scene)
        told = [*PRESENTER.narrate(scene, step.events), *PRESENTER.status(scene), *question.lines]
        reply = Card(lines=told, controls=question.controls)
        while not isinstance(reply, Play):
            assert_fits(reply.lines, reply.controls)
            control = random.choice([c for c in reply.controls if c.verb != "concede"])
            value = None if isinstance(control, Button) else random.choice(control.options).value
            try:
                reply = press(desk, control, value)
            except Refusal as refusal:
                assert "needs a direction" in str(refusal)
        try:
            step = GAME.apply(state, *reply.moves[0], dice)
        except Refusal as refusal:
            assert "already arranged" in str(refusal)
        else:
            story += step.events
            assert PRESENTER.headline(desk.scene(), step.events)
    scene = desk_of(state, 0, [RUDE]).scene()
    assert_fits([*PRESENTER.turning_points(scene, story), *PRESENTER.result(scene, state.result)])
    assert len(PRESENTER.narrate(scene, story)) > players


def test_menus_build_a_whole_order_and_preview_its_numbers():
    state = pit({SIX: (2, 2), CHOPPA: (2, 9)}, {BLASTA: (10, 2), BASHA: (10, 4)})
    desk = desk_of(state, 0)
    path = ["Six", "Compass", "E,", '3"', "Blasta", "Up to 2", "Basha", "Blasta", "Basha"]
    card = follow(desk, *path)
    assert card.footer == "10: e 3; shoot 3, 18 x2; charge 3 or 18"
    for line in (
        "**Six shoota 10** moves to C2.",
        "Up to 2 shots on 5+: 56% to hit",
        "⚠ Overwatch kills you on 4+, 50%",
        "2d6 arrives on 4+, 92%",
        "You strike on 5+: 56% to land a hit",
    ):
        assert line in card.lines
    assert follow(desk, *path, "Confirm").moves == [(0, typed(state, card.footer))]
    assert follow(desk, *path, "Back").lines[-1] == "**If it is already dead?**"


def test_a_swings_preview_warns_of_friends():
    state = pit({BALL: (2, 2), CHOPPA: (6, 2)}, {BLASTA: (10, 2)})
    card = PRESENTER.typed(desk_of(state, 0), "12: swing e x3")
    assert "**Choppa 5** (yours!)" in card.lines and "⚠ A triple kills it: 3%" in card.lines


def test_the_likeliest_order_is_a_button_with_its_odds():
    state = pit({SQUIG: (0.5, 0.5)}, {SHOUTING: (17.5, 9)}, pitmaster=(0.5, 17.5))
    desk = desk_of(state, 0)
    button = PRESENTER.question(desk.scene()).controls[0]
    assert button.label == "Squig 1: charge Shouting 20, 58%"
    assert press(desk, button).moves == [(0, typed(state, "1: toward 20; charge 20"))]
    with pytest.raises(Refusal, match="waiting for Ann"):
        press(desk_of(state, 1), button)


@pytest.mark.parametrize(
    "odd",
    [
        Press(verb="likely", args=["0"]),
        Press(verb="build"),
        Press(verb="build", args=["zz"]),
        Press(verb="several"),
        Press(verb="pick", values=["x"]),
        Press(verb="typed", footer="1: toward 99"),
        Press(verb="dance"),
    ],
)
def test_odd_presses_are_refused(odd):
    with pytest.raises(Refusal):
        PRESENTER.press(desk_of(pit({SQUIG: (2, 2)}, {CHOPPA: (9, 9)}), 0), odd)


def test_a_chain_of_blasts_is_told_die_by_die_and_drawn():
    state = pit({BOMB: (2, 4)}, {BOMB_SQUIG: (8, 4), SHELL: (9800, 4), CHOPPA: (12.5, 4)})
    events = play(state, "8: shoot 6", 4, 2, 5, 2)
    scene = desk_of(state, 0).scene()
    assert PRESENTER.headline(scene, events) == "ROUND 1 · 2 FALL"
    assert [line for line in PRESENTER.narrate(scene, events) if "💥" in line] == [
        "💥 The bomb bursts (4+): Bomb squig 6 🎲4, Cannon shell 16 🎲2",
        "💥 Bomb squig 6 blows up (4+): Cannon shell 16 🎲5",
        "💥 Cannon shell 16 blows up (3+): Choppa 5 🎲2",
    ]
    picture = PRESENTER.picture(scene, events)
    assert [blast.radius for blast in picture.blasts] == [1500, 1500, 2500]
    assert [t.number for t in picture.tokens if t.state == "fallen"] == [BOMB_SQUIG, SHELL]
