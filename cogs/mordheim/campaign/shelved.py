"""What a campaign keeps on the shelf."""

from bot.kit.saved import Kind, Saved
from bot.kit.text import listed
from rules.core import Refusal, Value
from rules.core.typed import meant
from rules.mordheim.campaign.books import Homecoming, KeptRoster

Kept = Saved[KeptRoster]

ROSTER_ROUTE = "mordheim"
ROUTE = "mordheim.town"
MOST_SHEETS = 40
NONE_SAVED = "You have no saved warband yet. /mordheim warband saves one."
GONE = (
    "You have no such saved warband. /mordheim warbands lists yours, and "
    "/mordheim warband saves one."
)


class Tray(Value):
    """A player's latest sheets, oldest first, so that Apply outlives the match and its channel."""

    sheets: tuple[Homecoming, ...] = ()


WARBANDS = Kind("mordheim.roster", "warband", KeptRoster, largest=1_000_000)
TRAYS = Kind("mordheim.sheets", "tray of sheets", Tray, largest=2_000_000)
TRAY = "Sheets"


def picked(saved: list[Kept], typed: str, *, partly: bool = True) -> Kept | None:
    """By its id or its name. If `partly`, part of a name will do, or none where there is one."""
    if not typed.strip():
        return saved[0] if len(saved) == 1 and partly else None
    names = dict(enumerate(each.name for each in saved))
    found = [place for place, each in enumerate(saved) if str(each.id) == typed.strip()]
    found = found or meant(typed, names, partly=partly)
    return saved[found[0]] if len(found) == 1 else None


def required(own: list[Kept], typed: str, option: str) -> Kept:
    if saved := picked(own, typed):
        return saved
    if not own:
        raise Refusal(GONE if typed else NONE_SAVED)
    names = listed((each.name for each in own[:10]), "or")
    raise Refusal(f"Say which of your warbands, in the {option} option: {names}.")
