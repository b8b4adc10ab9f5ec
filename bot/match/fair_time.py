"""How long a player is waited for before the others may act over their head."""

from math import ceil

from bot.clock import HOUR, MINUTE
from bot.kit.text import counted, listed
from bot.match.sitting import Sitting
from rules.core import Refusal

WITH_NO_DEADLINE = 12 * HOUR
AMONG_ALLIES = 10 * MINUTE


def waited(sitting: Sitting) -> int:
    """Seconds since the open question was put, less any time for which the bot was down."""
    match = sitting.match
    if sitting.timing or match.status != "running":
        return 0
    return sitting.now - (match.touched if match.asked is None else match.asked)


def time_left(sitting: Sitting) -> int:
    in_a_contest = sitting.sheet.hours * HOUR // 2 or WITH_NO_DEADLINE
    return max(0, (AMONG_ALLIES if sitting.game.cooperative else in_a_contest) - waited(sitting))


def require_fair_time(sitting: Sitting) -> None:
    if left := time_left(sitting):
        size, unit = (HOUR, "hour") if left > HOUR else (MINUTE, "minute")
        names = listed(map(sitting.sheet.name_of, sitting.sheet.users(sitting.sheet.waiting)))
        raise Refusal(
            f"Give {names} fair time to answer: another {counted(ceil(left / size), unit)}. "
            "After that you can skip them."
        )


async def require_told(sitting: Sitting) -> None:
    if not await sitting.matches.question_is_out(sitting.match.id):
        raise Refusal(
            "I have not been able to post the question, so they do not know that it is their "
            "turn. /match status tries again."
        )
