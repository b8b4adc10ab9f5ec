"""The longest that one input to a board game keeps the event loop from other matches.

    python -m benchmarks.slowest_input

In each game's largest match it words every question, plays every move, walks the menus at random,
types long and awkward orders, and asks for autocomplete as the bot does. It also checks the largest
army lists. Storage and Discord are not in it. The yardstick is the longest gap between two turns of
the loop, in CPU time. What the host hands to a thread is handed to one here.
"""

import asyncio
import gc
import sys
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial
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


def timed(key, what, work, *, in_a_thread):
    """Gives what `work` gives, or None if it refuses."""
    with suppress(Refusal):
        return asyncio.run(_held_up((key, what), work, in_a_thread))
    return None


async def _held_up(what, work, in_a_thread):
    async def on_the_loop():
        return work()

    job = asyncio.ensure_future(asyncio.to_thread(work) if in_a_thread else on_the_loop())
    while not job.done():
        began = time.process_time()
        await asyncio.sleep(0.001)
        slowest[what] = max(slowest[what], time.process_time() - began)
    return job.result()


def walk(key, at, desk, whim):
    card = Card(controls=at.presenter.question(at.scene()).controls)
    for _ in range(30):
        onward = [c for c in card.controls if c.verb in ("build", "several", "weigh")]
        if not (onward := [c for c in onward if isinstance(c, Button) or c.options]):
            return
        control = whim.pick(onward)
        values = [] if isinstance(control, Button) else [whim.pick(control.options).value]
        args = [*map(str, control.args)]
        press = Press(verb=control.verb, args=args, values=values, footer=card.footer)
        pressing = partial(at.presenter.press, desk, press)
        reply = timed(key, "menu", pressing, in_a_thread=at.presenter.slow)
        if not isinstance(card := reply, Card):
            return


def try_out(key, at, whim):
    presenter, seat = at.presenter, at.waiting[0]
    desk, scene = at.desk(seat), at.scene(seat)
    as_the_host = partial(timed, key, in_a_thread=presenter.slow)

    def word_the_question():
        public = at.scene()
        presenter.narrate(public, at.events), presenter.situation(public)
        presenter.question(public), presenter.picture(public, at.events)

    as_the_host("question", word_the_question)
    action = as_the_host("computer's choice", partial(at.game.computer, scene.view))
    as_the_host("move", partial(at.game.apply, at.state.model_copy(deep=True), seat, action, whim))
    order, ramble = presenter.phrase(scene, seat, action), whim.pick(RAMBLES)
    for text in (order, (ramble * LONGEST_ORDER)[:LONGEST_ORDER], f"{order} · a · b · c"):
        as_the_host("typed order", partial(presenter.typed, desk, text))
    walk(key, at, desk, whim)
    completing = partial(presenter.completions, desk, order[: whim.roll(12)])
    timed(key, "autocomplete", completing, in_a_thread=True)


def main() -> int:
    gc.freeze()
    for key, largest in LARGEST.items():
        for seed in range(2):
            for at in islice(positions(key, seed, wild=bool(seed), **largest), POSITIONS):
                try_out(key, at, SeededDice(f"{seed} {len(at.events)} {at.waiting}"))
    for piece in LISTS:
        for text in (piece * (8000 // len(piece)), piece * 200):
            timed(
                "freeform",
                "army list",
                lambda t=text: report(check_list(t, 2000)),
                in_a_thread=False,
            )
    for (key, what), seconds in slowest.items():
        print(f"{key}, {what}: {seconds * 1000:.0f} ms")
    print(
        f"The slowest is {max(slowest.values()) * 1000:.0f} ms; the target is {TARGET * 1000:.0f}."
    )
    return 0 if max(slowest.values()) <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
