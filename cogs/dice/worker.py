"""The program that works out odds: pickled jobs on stdin, pickled answers on stdout.

It is run by its path, since importing this package would load discord.py and the host.
"""

import pickle
import signal
import sys
from contextlib import suppress

from rules.notation.odds import TooCostly, odds

MOST_MEMORY = 512 * 2**20
ORPHAN_SECONDS = 10


def main() -> None:
    # Ctrl-C in the bot's terminal reaches this process too, and the bot closes it in good order.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _limit_memory()
    with suppress(EOFError, BrokenPipeError):
        while True:
            rolls, target = pickle.load(sys.stdin.buffer)
            _die_after(ORPHAN_SECONDS)
            try:
                _send([odds(roll, target) for roll in rolls])
            except ZeroDivisionError:
                _send("zero")
            except (TooCostly, MemoryError, RecursionError):
                _send("costly")
            _die_after(0)


def _send(answer: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(answer))
    sys.stdout.buffer.flush()


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The operator has set a lower limit.
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


def _die_after(seconds: int) -> None:
    """A bot that was killed outright is not there to stop a long job."""
    if sys.platform != "win32":
        signal.alarm(seconds)


if __name__ == "__main__":
    main()
