import pytest

from bot.kit.cards import Button, Card, Press
from bot.kit.context import Desk, Lobby, Player, Scene
from bot.suite.wording import check_card
from cogs.ruinquest.skirmish.presenter import PRESENTER
from rules.core import Refusal
from rules.ruinquest import GAME
from rules.ruinquest.figures.warbands import ready_made
from rules.ruinquest.notation.orders import write_action
from rules.ruinquest.skirmish.options import Options
from tests.rules.ruinquest.helpers import Skirmish

PLAYERS = [Player("Ann"), Player("Bo")]
SLAY = (2, 5, 6)


def scene(skirmish):
    return Scene(GAME.view(skirmish.state, None), PLAYERS, GAME.waiting_on(skirmish.state))


def told(skirmish, order, *faces):
    events = skirmish.do(order, *faces)
    after = scene(skirmish)
    return [PRESENTER.headline(after, events), *PRESENTER.narrate(after, events)]


def buttons(skirmish):
    return [button.label for button in PRESENTER.question(scene(skirmish)).controls]


def click(skirmish, *labels):
    """Presses through the order's menus, and gives the last reply."""
    state = skirmish.state
    waiting = GAME.waiting_on(state)
    desk = Desk(PLAYERS, waiting, waiting, lambda seat: GAME.view(state, seat))
    reply = PRESENTER.press(desk, Press(verb="build", args=["o"]))
    for label in labels:
        check_card(reply)
        offered = [
            (option.label, control, [] if option is control else [option.value])
            for control in reply.controls
            for option in ([control] if isinstance(control, Button) else control.options)
        ]
        control, values = next(found for text, *found in offered if text.startswith(label))
        args = [str(arg) for arg in control.args]
        reply = PRESENTER.press(desk, Press(verb=control.verb, args=args, values=values))
    return reply


def test_a_charge_is_told_with_each_die_beside_its_need():
    skirmish = Skirmish({"F4": "Orlanthi, iron"}, {"F8": "broo, Chaos rune", "L16": "broo"})
    assert told(skirmish, "1: charge 2", 5, 9, 6, 4) == [
        "ROUND 1 · BROO WARRIOR FALLS",
        "**1 Orlanthi warrior** charges from F4 to F7 and attacks **2 Broo warrior**.",
        "Hit 🎲5 (5 or less) · Location 🎲9, head",
        "Damage 🎲~~6~~ 4 +1 iron on bronze = 5",
        "Broo warrior spends a Chaos rune to reroll the 6.",
        "**2 wounds. Broo warrior is slain!**",
    ]


def test_a_rout_is_told_and_remembered():
    skirmish = Skirmish({"F7": "Humakti"}, {"F8": "duck", "L16": "duck"})
    events = skirmish.do("1: attack 2", *SLAY) + skirmish.do("3: hold", 9)
    end = scene(skirmish)
    assert PRESENTER.narrate(end, events)[-2:] == [
        "The Ducks waver, with 1 of 2 gone.",
        "**3 Duck warrior** 🎲9 (5 or less) **flees!**",
    ]
    first_blood, flight = PRESENTER.turning_points(end, events)
    assert "first blood. Humakti warrior slays the leader Duck warrior" in first_blood
    assert flight.endswith("Duck warrior flees.")
    assert PRESENTER.result(end, None)[0] == "**Ann wins.** The Humakti hold the field."


def test_the_likeliest_orders_are_buttons_with_their_odds():
    skirmish = Skirmish({"F4": "RF 6", "A1": "5"}, {"F8": "5"})
    assert buttons(skirmish) == [
        "1 Warrior: charge 3 Warrior, 40%",
        "2 Warrior: advance",
        "End the turn",
        "Other order…",
        "More…",
    ]


def test_a_reroll_question_shows_the_dice_so_far():
    skirmish = Skirmish({"F7": "5"}, {"F8": "initiate, Death rune"})
    skirmish.do("runes ask", side=1)
    skirmish.do("1: attack 2", 3)
    skirmish.do("keep", 9, 5)
    assert PRESENTER.prompt(scene(skirmish))[0] == (
        "Warrior against Initiate: hit 🎲3, location 🎲9, **damage 🎲5**: 2 wounds."
    )
    assert buttons(skirmish) == ["Reroll with Death, 67%", "Let it stand", "More…"]


def test_a_preview_shows_the_end_and_every_risk():
    skirmish = Skirmish({"F7": "RF 6"}, {"F8": "5", "C4": "fearsome, no shield"})
    card = PRESENTER.forecast(scene(skirmish), 0, skirmish.read("1: to D5; attack 3"))
    assert card.lines[1:] == [
        "Ends on D5.",
        "Parting blows from Warrior come first: 47% to wound, 23% to slay.",
        "Nerve first, on 6 or less (60%), or −2 TN.",
        "TN 8 = RF 6 +2 no shield",
        "Hit 72% · no wound 52% · one 24% · two 24%",
        "Warrior has 2 wounds: 24% to slay.",
    ]
    assert "1 on D5" in card.picture.alt


@pytest.mark.parametrize(
    ("labels", "order"),
    [
        (["2 ", "Hold"], "2: hold"),
        (["2 ", "Fall back"], "2: to A1"),
        (["2 ", "To a square", "Column C", "C5"], "2: to C5"),
        (["End the turn"], "end turn"),
        (["1 ", "Charge 3", "Split", "That is all"], "1: to F7; attack 3 split"),
        (["1 ", "Rune", "Do this, then"], "1: storm 3; pause"),
        (
            ["1 ", "Shoot 3", "At full", "Mystic", "Column L", "L10", "Rune"],
            "1: shoot 3; jump L10; storm 3",
        ),
    ],
)
def test_the_menus_build_any_order(labels, order):
    skirmish = Skirmish({"F4": "dragonewt runelord, bow, Storm rune", "A2": "5"}, {"F8": "5"})
    ((_, action),) = click(skirmish, *labels, "Confirm").moves
    assert write_action(action) == order


def test_the_fullest_field_fits_discord():
    words = "dragonewt runelord, bow, hurl spear, spit acid, chaos, darkness creature"
    words += ", Thunder rune, Storm rune, Wind rune, Light rune"
    north, south = ({f"{c}{row}": words for c in "ABCDEFGHIJKL"} for row in (5, 8))
    skirmish = Skirmish(north, south)
    for fighter in skirmish.battle.fighters:
        fighter.figure = fighter.figure.changed(name="@everyone".ljust(24, "🐉"))
        fighter.diseased = fighter.shaken = True
    now = scene(skirmish)
    question = PRESENTER.question(now)
    check_card(Card(lines=[*PRESENTER.status(now), *question.lines], controls=question.controls))
    assert len("\n".join([*PRESENTER.situation(now), *question.lines]).encode("utf-16")) < 2 * 3000
    steps = ["12 ", "To a square", "Column K", "K2", "Mystic", "Column L", "L4", "Rune", "Thunder"]
    assert click(skirmish, *steps, "Shoot 24", "Split", "Confirm").moves


def test_the_picture_marks_the_fallen_and_the_shot():
    skirmish = Skirmish(
        {"F1": "bow", "A1": "5"}, {"F8": "5", "L16": "5"}, "rock C5", light="darkness"
    )
    events = skirmish.do("1: shoot 3", *SLAY)
    picture = PRESENTER.picture(scene(skirmish), events)
    assert [token.state for token in picture.tokens] == ["active", "ready", "fallen", "ready"]
    assert ([trail.way for trail in picture.trails], picture.ground) == (["shot"], "night")
    assert [t.number for t in PRESENTER.picture(scene(skirmish), ()).tokens] == [1, 2, 4]


@pytest.mark.parametrize(
    "press",
    [
        Press(verb="people", values=["99"]),
        Press(verb="lead"),
        Press(verb="dismiss", values=["x"]),
        Press(verb="?"),
    ],
)
def test_odd_presses_in_the_lobby_are_refused(press):
    lobby = Lobby(Options(), [ready_made("Ducks")], PLAYERS[:1], seats=[0])
    with pytest.raises(Refusal, match="out of date"):
        PRESENTER.press_in_lobby(lobby, press)
