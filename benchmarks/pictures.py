"""The CPU time to draw and encode a board, beside release 0.1.0.

    python -m benchmarks.pictures

Both draw the same boards, from computer players' matches. Each board is drawn once, and the
matches are shuffled together, as a busy bot would meet them. The two sides take turns.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from tests.support.positions import PRESENTERS, positions

RELEASED = "bc3b1ff"
TARGET = 3
ROOT = Path(__file__).parent.parent
DRAW = """
import sys, time
from cogs.board import BoardPicture
for line in sys.stdin:
    picture, began = BoardPicture.model_validate_json(line), time.process_time()
    size = len(picture.png())
    print(time.process_time() - began, size, flush=True)
"""


def boards(matches):
    found = [
        (key, picture.model_dump_json())
        for key in PRESENTERS
        for seed in range(matches)
        for at in positions(key, seed)
        if (picture := at.presenter.picture(at.scene(), at.events))
    ]
    random.Random(0).shuffle(found)
    return found


def drawer(tree):
    pipe = subprocess.PIPE
    command = [sys.executable, "-c", DRAW]
    return subprocess.Popen(command, cwd=tree, stdin=pipe, stdout=pipe, text=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=5, help="of each game")
    matches = parser.parse_args().matches
    if matches < 1:
        parser.error("--matches must be at least 1")

    measured = defaultdict(list)
    with ExitStack() as stack:
        released = stack.enter_context(tempfile.TemporaryDirectory())
        tar = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
        subprocess.run(["tar", "-x"], cwd=released, input=tar, check=True)
        sides = [stack.enter_context(drawer(tree)) for tree in (released, ROOT)]
        for key, board in boards(matches):
            row = []
            for side in sides:
                print(board, file=side.stdin, flush=True)
                row += map(float, side.stdout.readline().split())
            measured[key].append(row)

    ratios = []
    for key in PRESENTERS:
        count = len(measured[key])
        then, size_then, now, size = (sum(c) / count for c in zip(*measured[key], strict=True))
        ratios.append(then / now)
        print(
            f"{key}, {count} boards: {then * 1000:.1f} ms and {size_then / 1000:.0f} kB in 0.1.0, "
            f"{now * 1000:.1f} ms and {size / 1000:.0f} kB here. {then / now:.1f} times as fast."
        )
    print(f"The least gain is {min(ratios):.1f}; the target is {TARGET}.")
    return 0 if min(ratios) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
