from typing import get_args

from bot.kit.text import length
from cogs.arena import PRESENTER
from rules.arena import GAME
from rules.arena.actions import Concede, Instruct
from rules.arena.builds import READY_MADE
from rules.arena.events import ArenaEvent
from rules.arena.state import Entry, Options, StandingOrders
from rules.core import SeededDice
from tests.cogs.arena.helpers import scene_of
from tests.rules.arena.helpers import arena, duel, play


def told(state, text, *faces):
    events = play(state, text, *faces)
    scene = scene_of(state)
    return [PRESENTER.headline(scene, events), *PRESENTER.narrate(scene, events)]


def test_each_die_stands_beside_the_number_it_needed():
    state = duel("man jester sword blade", "construct healer harpoon shield", gap=7)
    assert told(state, "charge 2", 4, 3, 4, 3, 5, 2, 5, 2, 6, 3, 1, 2, 5, 2) == [
        "ROUND 1 · BLOOD ON THE SAND",
        "__Ann's turn__",
        "Bo meets the charge with the Harpoon Gun and misses.",
        "-# hit 🎲4 (6)",
        "Ann charges Bo 🎲3+4 (7+) and crashes home!",
        "Ann lays into Bo: 2 hits. 🩸 **Bo is wounded.** ⭐+3",
        "-# Initiative 3 · hit 🎲3,5,2 (3+) · wound 🎲5,2 then 🎲6 (5+) · save 🎲3,1 (3+)"
        " · Feel No Pain 🎲2 (5+)",
        "Bo swings at Ann, and is parried.",
        "-# Initiative 2 · hit 🎲5 (4+) · parry re-roll 🎲2",
    ]


def test_the_scoreboard_is_enough_to_play_from():
    state = arena(
        ("man monk", 10, 10), ("bird savage saw", 20, 10), ("man monk", 21, 10), ("man monk", 5, 5)
    )
    _, bird, man, slain = state.arena.gladiators
    bird.favour, bird.wounds, bird.blinded, man.favour, slain.favour = 5, 1, True, -2, 3
    state.arena.remove([slain])
    assert [line for line in PRESENTER.situation(scene_of(state)) if line[0] == "⭐"] == [
        '⭐**5** Bo (2) · ❤️ G4, blinded, fighting 3, 9.0" from 1',
        "⭐**3** Di (4) · slain",
        "⭐**0** Ann (1) · ❤️❤️ D4",
        '⭐**−2** Cy (3) · ❤️❤️ H4, fighting 2, 10.0" from 1',
    ]


def test_a_dead_winner_and_a_dying_blow_are_told_as_such():
    state = duel("man savage", "man savage")
    state.arena[2].wounds, state.arena[2].favour = 1, 9
    assert "Even while falling, Bo swings" in "".join(told(state, "fight", 6, 6, 1, 1, 1))
    assert "**Bo** is dead" in PRESENTER.result(scene_of(state), GAME.outcome(state))[0]


def test_the_picture_shows_the_move_the_shot_and_the_charge():
    state = duel("man jester pistol", "man jester", gap=9)
    events = play(state, "toward 2; shoot 2; charge 2", 1, 6, 6, 1, 1, 1)
    picture = PRESENTER.picture(scene_of(state), events)
    assert [trail.way for trail in picture.trails] == ["move", "miss", "charge"]
    assert picture.alt == "The arena in round 1: 1 Ann in G4, 2 Bo in G4."


def test_every_event_is_told_and_names_stay_text():
    names = [f"[a](http://b) @everyone *{n}*" for n in range(8)]
    untold = set(get_args(get_args(ArenaEvent)[0]))
    for seed in range(30):
        if not untold:
            break
        dice = SeededDice(seed)
        entries = [Entry(build=build) for build in READY_MADE.values()]
        state = GAME.set_up(Options(), entries, dice).state
        story = []
        while waiting := GAME.waiting_on(state):
            view = GAME.view(state, waiting[0])
            odd = {1: Concede(), 2: Instruct(orders=StandingOrders())}.get(dice.roll(30))
            action = dice.pick(GAME.choices(view)) if dice.d6() == 1 else GAME.default(view)
            events = GAME.apply(state, waiting[0], odd or action, dice).events
            story += events
            scene = scene_of(state, names=names)
            lines = [PRESENTER.headline(scene, events), *PRESENTER.narrate(scene, events)]
            lines += PRESENTER.situation(scene)
            if scene.waiting:
                lines += PRESENTER.question(scene).lines
            else:
                lines += PRESENTER.result(scene, GAME.outcome(state))
                lines += PRESENTER.turning_points(scene, story)
            text = "\n".join(lines).lower()
            assert "@everyone" not in text
            assert "[a]" not in text
        untold -= {type(event) for event in story}
    assert not untold


def test_a_brawl_of_eight_fits_in_one_message():
    names = [f"{n} the Terrible of Thrace" for n in range(8)]
    state = arena(*[("man healer saw", 10 + n, 10) for n in range(8)])
    events = GAME.apply(state, 0, GAME.default(GAME.view(state, 0)), SeededDice(0)).events
    scene = scene_of(state, names=names)
    lines = [*PRESENTER.narrate(scene, events), *PRESENTER.situation(scene)]
    assert length("\n".join(lines)) < 3800
