"""The longest that one input to a board game keeps the event loop from other matches.

    python -m benchmarks.slowest_input

In each game's largest match it words every question, plays every move, walks the menus at random,
types long and awkward orders, and asks for autocomplete as the bot does. It also checks the largest
army lists. Storage and Discord are not in it. The yardstick is the CPU time of the loop's thread,
and for autocomplete, which has a thread of its own, the longest gap between two turns of the loop.
"""

import asyncio
import gc
import sys
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from itertools import islice

from bot.kit.cards import Button, Card, Press
from cogs.board.presenter import LONGEST_ORDER
from cogs.free_form.panels.list_report import report
from rules.core import Refusal, SeededDice
from rules.free_form.army_list import check_list
from rules.free_form.forces.ready_made import ready_made
from rules.pit_fight.state import Entry
from tests.support.positions import positions

TARGET = 0.05
POSITIONS = 20
HORDE = {"limit": 100, "board": 24}
LARGEST = {
    "pit": {"entries": [Entry()] * 2},
    "arena": {},
    "ruinquest": {},
    "freeform": {"options": HORDE, "entries": [ready_made("Grot mob", 100)] * 2},
}
RAMBLES = ("1", "a ", "1, ", "1: hold; ", "toward 2, ", " · ", '"', "and ", "1-40: drag x ", "é’")
LISTS = ("a 1pt\n", " - b 2pts\n", "Core (5)\n", "1 ", "1,", "(1", "[1pts]", "1/", "a:", "\n")
slowest = defaultdict(float)


@contextmanager
def timed(*what):
    began = time.thread_time()
    with suppress(Refusal):
        yield
    slowest[what] = max(slowest[what], time.thread_time() - began)


async def keystroke(key, presenter, desk, typed):
    work = asyncio.ensure_future(asyncio.to_thread(presenter.completions, desk, typed))
    while not work.done():
        began = time.process_time()
        await asyncio.sleep(0.001)
        slowest[key, "autocomplete"] = max(
            slowest[key, "autocomplete"], time.process_time() - began
        )


def walk(key, at, desk, whim):
    card = Card(controls=at.presenter.question(at.scene()).controls)
    for _ in range(30):
        onward = [c for c in card.controls if c.verb in ("build", "several", "weigh")]
        if not (onward := [c for c in onward if isinstance(c, Button) or c.options]):
            return
        control, reply = whim.pick(onward), None
        values = [] if isinstance(control, Button) else [whim.pick(control.options).value]
        args = [*map(str, control.args)]
        with timed(key, "menu"):
            press = Press(verb=control.verb, args=args, values=values, footer=card.footer)
            reply = at.presenter.press(desk, press)
        if not isinstance(card := reply, Card):
            return


def try_out(key, at, whim):
    presenter, seat = at.presenter, at.waiting[0]
    desk, scene = at.desk(seat), at.scene(seat)
    action = at.game.default(scene.view)
    with timed(key, "question"):
        public = at.scene()
        presenter.narrate(public, at.events), presenter.situation(public)
        presenter.question(public), presenter.picture(public, at.events)
    with timed(key, "computer's choice"):
        action = at.game.computer(scene.view)
    state = at.state.model_copy(deep=True)
    with timed(key, "move"):
        at.game.apply(state, seat, action, whim)
    order, ramble = presenter.phrase(scene, seat, action), whim.pick(RAMBLES)
    for text in (order, (ramble * LONGEST_ORDER)[:LONGEST_ORDER], f"{order} · a · b · c"):
        with timed(key, "typed order"):
            presenter.typed(desk, text)
    walk(key, at, desk, whim)
    asyncio.run(keystroke(key, presenter, desk, order[: whim.roll(12)]))


def main() -> int:
    gc.freeze()
    for key, largest in LARGEST.items():
        for seed in range(2):
            for at in islice(positions(key, seed, wild=bool(seed), **largest), POSITIONS):
                try_out(key, at, SeededDice(f"{seed} {len(at.events)} {at.waiting}"))
    for piece in LISTS:
        for text in (piece * (8000 // len(piece)), piece * 200):
            with timed("freeform", "army list"):
                report(check_list(text, 2000))
    for (key, what), seconds in slowest.items():
        print(f"{key}, {what}: {seconds * 1000:.0f} ms")
    print(
        f"The slowest is {max(slowest.values()) * 1000:.0f} ms; the target is {TARGET * 1000:.0f}."
    )
    return 0 if max(slowest.values()) <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
