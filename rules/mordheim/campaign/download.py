"""A saved warband as a file that reads back the same."""

import json
from typing import Any

from pydantic import ValidationError

from rules.core import Refusal
from rules.mordheim.campaign.books import KeptRoster
from rules.mordheim.campaign.history import MOST_ENTRIES
from rules.mordheim.rosters.roster import LONGEST_NAME, MOST_LINES, MOST_WARRIORS, Warrior

MARK = "gamewarden"
FORMAT = 1
MOST = 99_999
LATEST = 2**33


def write_download(kept: KeptRoster) -> str:
    warband = kept.model_dump(mode="json", exclude_defaults=True)
    return json.dumps({MARK: FORMAT, "warband": warband}, ensure_ascii=False, indent=1)


def read_download(tree: dict[str, Any]) -> KeptRoster:
    """The file may have been changed by hand, so it is held to what the bot could have written."""
    if tree.get(MARK) != FORMAT:
        raise Refusal(
            "That warband was downloaded from a newer Gamewarden, and needs that release."
        )
    try:
        kept = KeptRoster.model_validate(tree.get("warband"))
    except ValidationError as error:
        first = error.errors()[0]
        fault = f"{'.'.join(map(str, ('warband', *first['loc'])))}: {first['msg'].lower()}"
    else:
        fault = _fault(kept)
        if not fault:
            return kept.model_copy(update={"saved_as": None, "ids_saved": None, "absent": ()})
    raise Refusal(f"That Gamewarden file has been changed, and I cannot read it. {fault}.")


def _fault(kept: KeptRoster) -> str:
    books = kept.books
    totals = (kept.gold, kept.shards, kept.stated_rating, kept.stated_size, kept.stated_leadership)
    numbers = [*totals, *kept.ids, kept.ids_used, books.numbers_used]
    numbers += (n for c in books.choices for n in (c.id, c.amount))
    numbers += (entry.number for entry in books.history)
    dates = [*(battle.at for battle in books.battles), *(entry.at for entry in books.history)]
    if not 1 <= len(kept.name.strip()) <= LONGEST_NAME:
        return f"Its name needs from 1 to {LONGEST_NAME} characters"
    if len(kept.warriors) > MOST_LINES or sum(w.size for w in kept.warriors) > MOST_WARRIORS:
        return f"It has over {MOST_LINES} lines or {MOST_WARRIORS} warriors"
    if len(set(kept.ids)) < len(kept.ids):
        return "Two warriors have one id"
    if not all(0 <= (number or 0) <= MOST for number in numbers) or not 0 <= kept.extra_dice <= 6:
        return "One of its totals is out of range"
    if len(books.history) > MOST_ENTRIES or not all(0 <= at < LATEST for at in dates):
        return "Its history is too long, or wrongly dated"
    return next(
        (f"Warrior {n}: {why}" for n, w in enumerate(kept.warriors, 1) if (why := _odd(w))), ""
    )


def _odd(line: Warrior) -> str:
    if not 1 <= len(line.name.strip()) <= 2 * LONGEST_NAME:
        return "its name is empty, or too long"
    if line.size < 1 or (line.size > 1 and line.role != "henchmen"):
        return "only henchmen come in groups, of 1 or more"
    numbers = (line.xp or 0, line.misses, line.armour.save or 0, *line.profile.values())
    return "" if all(0 <= number <= 999 for number in numbers) else "a number is out of range"
