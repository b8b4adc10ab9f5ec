import pytest

from rules.arena import GAME
from rules.arena.actions import Concede, Enter, Instruct
from rules.arena.builds import FULL_HANDS, READY_MADE, Build
from rules.arena.state import Entry, Options, StandingOrders
from rules.board import dist, gap
from rules.core import Refusal, ScriptedDice, SeededDice
from tests.rules.arena.helpers import arena, blows, build, duel, favour, of_kind, play

VETERAN = READY_MADE["Veteran"]


def behind_the_gates(seats, seed=0):
    return GAME.set_up(Options(), [Entry()] * seats, SeededDice(seed)).state


def act(state, seat, action):
    return GAME.apply(state, seat, action, SeededDice(1))


def spread_out(count):
    return arena(*(("man monk", 5 + 12 * n, 10) for n in range(count)), boos=False)


def test_every_offered_build_is_legal():
    assert len(FULL_HANDS) == 55 + 2 + 1
    hands = [Build(body="man", mask="monk", weapons=weapons) for weapons in FULL_HANDS]
    for each in [*READY_MADE.values(), *hands, build("man monk")]:
        assert act(behind_the_gates(2), 0, Enter(build=each)).state.seats[0].build == each


@pytest.mark.parametrize(
    ("gear", "reason"),
    [("sword sword", "twice"), ("saw shield", "3 slots"), ("pistol pistol pistol", "3 slots")],
)
def test_an_illegal_build_is_refused(gear, reason):
    with pytest.raises(Refusal, match=reason):
        act(behind_the_gates(2), 0, Enter(build=build(f"man monk {gear}")))


def test_others_learn_nothing_of_a_dealt_or_entered_build_until_all_are_in():
    def seen_by_others(seed, chosen):
        state = behind_the_gates(3, seed)
        state.seats[1].build = VETERAN
        seen = [GAME.view(state, None), GAME.view(state, 1)]
        step = GAME.apply(state, 0, Enter(build=chosen), ScriptedDice())
        assert [event.audience for event in step.events] == [(0,)]
        assert step.same_question
        assert not step.reveals
        view = GAME.view(state, 1)
        return [*seen, GAME.view(state, None), view, GAME.choices(view), GAME.computer(view)]

    assert behind_the_gates(3, 0) != behind_the_gates(3, 1)
    assert seen_by_others(0, VETERAN) == seen_by_others(1, build("bird monk saw"))


def test_a_build_can_be_changed_until_the_last_is_in():
    state, changed = behind_the_gates(2), build("bird monk saw")
    act(state, 0, Enter(build=VETERAN))
    act(state, 0, Enter(build=changed))
    assert GAME.waiting_on(state) == [1]
    step = act(state, 1, Enter(build=VETERAN))
    assert (step.reveals, step.same_question) == (True, False)
    assert GAME.view(state, None).arena.of_seat(0).build == changed
    with pytest.raises(Refusal, match="no longer"):
        act(state, 0, Enter(build=VETERAN))


@pytest.mark.parametrize("seats", range(2, 9))
def test_everyone_starts_apart_on_the_ring(seats):
    state = behind_the_gates(seats)
    for seat in range(seats):
        act(state, seat, GAME.default(GAME.view(state, seat)))
    board = state.arena.board
    for base in board:
        assert abs(dist(base.at, board.centre) - (12000 if seats < 5 else 18000)) < 20
        assert gap(base, board.enemies(base)[0]) > 12000


def test_the_penalty_falls_on_the_living_who_were_in_no_fight_that_round():
    state = arena(
        ("man jester", 10, 10), ("man jester", 11, 10), ("man jester", 40, 40), boos=False
    )
    play(state, "fight", 1, 1)
    play(state, "fight", 1, 1)
    play(state, "hold")
    assert (favour(state), state.arena.round) == ([0, 0, -1], 2)
    assert not any(each.fought for each in state.arena.gladiators)


def test_the_match_ends_after_round_twelve_and_its_penalty():
    state = spread_out(2)
    for _ in range(24):
        play(state, "hold")
    outcome = GAME.outcome(state)
    assert (outcome.scores, outcome.winners) == ((-12, -12), (0, 1))


def test_a_tie_between_the_living_goes_to_more_wounds_inflicted():
    state = spread_out(2)
    state.arena.round, state.arena.active, state.arena[2].inflicted = 12, 2, 1
    play(state, "hold")
    assert GAME.outcome(state).winners == (1,)


def test_engaged_turns_play_themselves_until_a_breather():
    state = duel("man jester", "man jester", wait=False)
    assert len(blows(play(state, "fight", *[1] * 10))) == 10
    assert (state.arena.round, GAME.waiting_on(state)) == (3, [1])


def test_standing_orders_are_private_and_leave_the_question_open():
    state, orders = spread_out(3), StandingOrders(target=1, overwatch=False)
    before = GAME.view(state, 0), GAME.view(state, None)
    step = act(state, 2, Instruct(orders=orders))
    assert (step.same_question, step.events[0].audience) == (True, (2,))
    assert GAME.view(state, 2).orders == orders
    assert (GAME.view(state, 0), GAME.view(state, None)) == before


@pytest.mark.parametrize("wrong", [{"target": 1}, {"target": 9}, {"target": 0}, {"flee": "up"}])
def test_senseless_standing_orders_are_refused(wrong):
    with pytest.raises(Refusal):
        act(spread_out(2), 0, Instruct(orders=StandingOrders(**wrong)))


def test_conceding_passes_the_turn_and_forfeits_any_lead():
    state = spread_out(3)
    state.arena[1].favour = 20
    act(state, 0, Concede())
    assert (GAME.waiting_on(state), 1 in state.arena.board) == ([1], False)
    with pytest.raises(Refusal, match="conceded"):
        act(state, 0, Concede())
    act(state, 2, Concede())
    outcome = GAME.outcome(state)
    assert (outcome.winners, outcome.scores) == ((1,), (20, 0, 0))


def test_a_concession_that_leaves_one_alive_earns_no_bonus():
    state = spread_out(3)
    state.arena[3].favour = 2
    state.arena.remove([state.arena[3]])
    assert not of_kind(act(state, 1, Concede()).events, "survived")
    assert GAME.outcome(state).winners == (2,)


def test_conceding_behind_the_gates_never_shows_the_build():
    state = behind_the_gates(3)
    act(state, 0, Enter(build=VETERAN))
    act(state, 1, Enter(build=VETERAN))
    step = act(state, 2, Concede())
    assert (step.reveals, len(of_kind(step.events, "unveiled"))) == (True, 2)
    alone = behind_the_gates(2)
    act(alone, 0, Concede())
    assert (GAME.outcome(alone).winners, GAME.waiting_on(alone)) == ((1,), [])


@pytest.mark.parametrize("seed", range(10))
def test_favour_adds_up_and_nobody_overlaps_whatever_is_ordered(seed):
    dice = SeededDice(seed)
    state = GAME.set_up(Options(), GAME.line_up(Options(), dice), dice).state
    story = []
    while waiting := GAME.waiting_on(state):
        view = GAME.view(state, waiting[0])
        action = dice.pick(GAME.choices(view)) if dice.d6() == 1 else GAME.default(view)
        if dice.roll(25) == 1:
            action = Concede()
        elif dice.d6() == 1:
            orders = StandingOrders(hit_and_run="always", flee=dice.pick(["n", None]), wait=True)
            action = Instruct(orders=orders)
        story += GAME.apply(state, waiting[0], action, dice).events
        board = state.arena.board
        assert all(map(board.is_free, board))
    for each in state.arena.gladiators:
        own = [event for event in story if getattr(event, "number", None) == each.number]
        earned = sum(blow.favour for blow in blows(own)) + 3 * len(of_kind(own, "survived"))
        idle = sum(each.number in ended.idle for ended in of_kind(story, "round_ended"))
        assert each.favour == earned - idle - len(of_kind(own, "booed"))
