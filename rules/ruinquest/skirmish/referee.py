"""Takes an action, and works through the agenda until somebody has to decide something."""

from collections.abc import Callable

from rules.ruinquest.combat.throws import Die
from rules.ruinquest.skirmish import events
from rules.ruinquest.skirmish.actions import (
    Action,
    Advance,
    Aim,
    Channel,
    Concede,
    EndTurn,
    Instruct,
    Invoke,
    Order,
    Place,
    Ready,
    Spend,
)
from rules.ruinquest.skirmish.activation import Actor
from rules.ruinquest.skirmish.battle import Acting, Channelling, Deploying, Invoking, Rerolling
from rules.ruinquest.skirmish.checking import check
from rules.ruinquest.skirmish.play import Play
from rules.ruinquest.skirmish.rerolls import Pause, reroll
from rules.ruinquest.skirmish.rounds import CHORES, end, end_if_routed
from rules.ruinquest.skirmish.state import Chore, Task, Unleash


def take(play: Play, side: int, action: Action) -> None:
    battle = play.battle
    check(battle, side, action)
    match action:
        case Concede():
            play.tell(events.Conceded(side=side))
            end(battle, "concession", 1 - side)
        case Instruct():
            for fighter in [battle[action.figure]] if action.figure else battle.band(side):
                fighter.orders = action.orders
            play.tell(events.Instructed(side=side, figure=action.figure, orders=action.orders))
        case Place():
            for number, to in battle.placings(action.figure, action.to):
                battle[number].at = to
                play.tell(events.Placed(figure=number, to=to))
        case Ready() if side == battle.north:
            play.tell(events.Deployed(side=side))
            battle.asked = Deploying(side=1 - side)
        case Ready() | Order() | Advance() | EndTurn():
            play.state.agenda += _begin(play, side, action)
            _work(play)
        case _:
            resume(play, action)
            _work(play)


def _begin(play: Play, side: int, action: Ready | Order | Advance | EndTurn) -> list[Task]:
    match action:
        case Ready():
            play.tell(events.Deployed(side=side))
            return [Chore(kind="initiative")]
        case Order():
            if not action.deeds:
                play.tell(events.Held(figures=(action.figure,)))
            return _activation(action.figure, *action.deeds, more=action.more)
        case Advance():
            return [task for n in action.figures for task in _activation(n, Chore(kind="march"))]
        case EndTurn():
            idle = tuple(fighter.number for fighter in play.battle.to_act(side))
            play.tell(events.Held(figures=idle))
            return [task for number in idle for task in _activation(number)]


def resume(play: Play, answer: Aim | Channel | Invoke | Spend) -> None:
    """Gives the first task on the agenda the answer that it paused for."""
    battle, agenda = play.battle, play.state.agenda
    match answer, battle.asked:
        case Aim(), _:
            agenda[0] = agenda[0].model_copy(update={"target": answer.target})
        case Channel(), Channelling() as asked if answer.effect:
            agenda[0] = Unleash(rune=asked.rune, effect=answer.effect, target=answer.target)
        case Channel(), Channelling() as asked:
            del agenda[0]
            play.tell(events.RuneLost(figure=asked.figure, rune=asked.rune))
        case Invoke(), Invoking() as asked:
            del agenda[0]
            battle.sides[asked.side].moon_round = battle.round if answer.now else None
            play.tell(events.MoonChosen(side=asked.side, invoked=answer.now))
        case Spend(), Rerolling() as asked:
            die = Die(face=asked.face)
            if answer.rune:
                die = reroll(asked.roll, asked.face, battle[asked.figure], answer.rune, play.dice)
            play.state.tape.append(die)


def _activation(number: int, *tasks: Task, more: bool = False) -> list[Task]:
    return [Chore(kind="activate", who=number), *tasks, Chore(kind="pause" if more else "finish")]


def _work(play: Play) -> None:
    battle, state = play.battle, play.state
    while not battle.ending:
        if not state.agenda and (side := battle.turn) is not None:
            if battle.to_act(side):
                battle.asked = Acting(side=side)
                return
            over = side != battle.first
            ending = Chore(kind="end_round") if over else Chore(kind="begin_turn", who=1 - side)
            state.agenda += [Chore(kind="finish"), ending]
        if not attempt(play, lambda task: _perform(play, task)):
            return
    state.agenda.clear()


def attempt(play: Play, perform: Callable[[Task], list[Task]]) -> bool:
    """Does the first task on the agenda. False if it stopped to ask something."""
    state = play.state
    try:
        following = perform(state.agenda[0])
    except Pause as pause:
        play.battle.asked = pause.asked
        return False
    state.agenda[:1] = following
    state.tape.clear()
    return True


def _perform(play: Play, task: Task) -> list[Task]:
    battle = play.battle
    if isinstance(task, Chore) and task.kind in CHORES:
        return CHORES[task.kind](play, task.who)
    if not battle.active or battle[battle.active.figure].fate:
        return [Chore(kind="finish")]
    following = Actor(play, battle.active).perform(task)
    end_if_routed(battle)
    return following
