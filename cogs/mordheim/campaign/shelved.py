"""What a campaign keeps on the shelf."""

from bot.kit.saved import Kind, Saved
from rules.core import Value
from rules.mordheim.campaign.books import Homecoming, KeptRoster

Kept = Saved[KeptRoster]

ROSTER_ROUTE = "mordheim"
ROUTE = "mordheim.town"
MOST_SHEETS = 40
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
