import pytest

from bot.kit.cards import Card
from cogs.arena import PRESENTER
from rules.arena import GAME
from rules.core import SeededDice
from tests.cogs.arena.helpers import click, desk_of, offers, scene_of, text_of
from tests.rules.arena.helpers import arena, duel


def buttons(state):
    return [each.label for each in PRESENTER.question(scene_of(state)).controls]


@pytest.mark.parametrize(
    ("own", "gap", "expected"),
    [
        ("man monk", 13, ["Charge Bo, 58%", "Run at Bo"]),
        ("man monk", 23, ["Run at Bo", "Advance on Bo", "Back off, −1 favour"]),
        ("woman monk pistol", 13, ["Shoot and charge Bo, 58%", "Shoot Bo, 67% to hit"]),
        ("woman monk harpoon", 18, ["Shoot Bo, 67% to hit", "Run at Bo", "Charge Bo, 3%"]),
        ("bird monk", 11, ["Charge Bo, 97%"]),
        ("bird monk", 19, ["Charge Bo, 58%"]),
        ("man monk", 0, ["Fight on", "Odds…"]),
    ],
)
def test_the_likeliest_orders_are_buttons_with_their_odds(own, gap, expected):
    assert buttons(duel(own, "man monk", gap))[: len(expected)] == expected


def test_the_menus_build_a_jump_a_shot_and_a_charge():
    desk = desk_of(duel("bird monk pistol hammer", "man healer flail", gap=15), 0)
    steps = "Jump", "Toward", '10"', "Shoot 2 Bo", "Charge 2 Bo, 83%"
    preview = click(desk, PRESENTER.typed(desk), *steps)
    for line in ('5.0" from Bo', "Meteor Hammer", "67% to hit", "5+ on 2D6", "Overwatch"):
        assert line in text_of(preview)
    assert preview.picture.tokens[0].at == (20000, 10000)
    ((_, order),) = click(desk, preview, "Confirm").moves
    assert str(order) == "jump toward 2 by 10; shoot 2 with hammer; charge 2"


def test_a_preview_warns_of_boos():
    desk = desk_of(duel("man monk", "man monk", gap=20), 0)
    assert "will boo" in text_of(PRESENTER.typed(desk, "away 2"))
    assert "may (33%) boo" in text_of(PRESENTER.typed(desk, "run toward 2"))
    assert "boo" not in text_of(PRESENTER.typed(desk, "toward 2"))


def test_a_preview_of_a_fight_gives_both_sides_numbers():
    text = text_of(PRESENTER.typed(desk_of(duel("beast monk saw", "man healer net"), 0), "fight"))
    assert "Bo, at Initiative 3: 1 attack\n-# hit 3+ · wound 5+ · save 5+" in text
    assert "You, at Initiative 2: D6+1 attacks\n-# hit 4+ · wound 3+" in text


def test_any_way_through_the_menus_ends_in_a_legal_order():
    dice = SeededDice(1)
    others = ("man monk", 20, 10), ("man monk", 10, 17), ("man monk", 11, 17)
    for own in ["bird monk hook harpoon", "man monk", "woman monk pistol pistol"] * 8:
        desk = desk_of(arena((own, 10, 10), *others), 0)
        reply = PRESENTER.typed(desk)
        while isinstance(reply, Card):
            onward = [press for label, press in offers(reply) if label != "Back"]
            reply = PRESENTER.press(desk, dice.pick(onward))
        assert GAME.preview(desk.view(0), reply.moves[0][1]).end


def test_autocomplete_goes_on_from_what_was_typed():
    desk = desk_of(duel("woman monk pistol", "man monk", gap=13), 0)
    offered = dict(PRESENTER.completions(desk, "toward bo; ch"))
    assert offered["toward bo; charge 2 · 58% to arrive"] == "toward bo; charge 2"


@pytest.mark.parametrize(
    ("clicks", "changed"),
    [
        (["Melee target", "3 Cy"], {"target": 3}),
        (["Overwatch", "Hold fire"], {"overwatch": False}),
        (["Hit and Run", "Always", "NE,"], {"hit_and_run": "always", "flee": "ne"}),
        (["Hit and Run", "Never"], {"hit_and_run": "never"}),
        (["Engaged turns", "Wait"], {"wait": True}),
    ],
)
def test_each_standing_order_is_set_from_menus_out_of_turn(clicks, changed):
    state = arena(("man monk", 5, 5), ("demon monk hook", 20, 5), ("man monk", 40, 5), wait=False)
    desk = desk_of(state, 1)
    ((seat, action),) = click(desk, PRESENTER.more(desk), *clicks).moves
    assert (seat, action.orders.model_dump(exclude_defaults=True)) == (1, changed)


def test_only_standing_orders_that_can_matter_are_offered():
    card = PRESENTER.more(desk_of(duel("man monk", "man monk", gap=5), 1))
    assert [label for label, _ in offers(card)] == ["Engaged turns…", "Concede…"]


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("advance on 2", "toward 2"),
        ("toward 2, shoot 2", "toward 2; shoot 2"),
        ("toward bo and shoot bo (pistol) then charge", "toward 2; shoot 2 with pistol; charge 2"),
    ],
)
def test_everyday_words_are_read(text, means):
    desk = desk_of(duel("woman monk pistol", "man monk", 13), 0)
    assert str(PRESENTER.typed(desk, text, preview=False).moves[0][1]) == means
