"""Every chance on the board games' buttons, beside playing each order out many times.

    python -m benchmarks.button_odds

The positions come from matches in which half the moves are the computer's and half are random.
"""

import argparse
import sys
from itertools import count, islice

from tests.support.button_odds import buttons_with_odds, claims
from tests.support.positions import PRESENTERS, positions


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--buttons", type=int, default=200, help="of each game")
    parser.add_argument("--playings", type=int, default=1000, help="of each button")
    parser.add_argument("--game", choices=PRESENTERS)
    asked, wrong = parser.parse_args(), 0
    for key in [asked.game] if asked.game else PRESENTERS:
        met = (at for seed in count() for at in islice(positions(key, seed, wild=True), 0, None, 3))
        buttons = ((at, one) for at in met for one in buttons_with_odds(at)[:4])
        checked = [
            claim
            for at, one in islice(buttons, asked.buttons)
            for claim in claims(at, one, asked.playings)
        ]
        false = [claim for claim in checked if not claim.holds]
        for claim in false:
            print(f"  {claim.words}: {claim.stated:.0%} was seen as {claim.seen:.1%}")
        print(f"{key}: {len(checked) - len(false)} of {len(checked)} chances hold.", flush=True)
        wrong += len(false)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
