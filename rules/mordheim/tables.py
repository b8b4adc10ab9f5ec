"""The typed tables as the rule book prints them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from rules.core import Table
from rules.mordheim.base_game import campaign
from rules.mordheim.battle import loot
from rules.mordheim.campaign.tables import CAMPAIGN_TABLES


def _loot(lines: Iterable[loot.LootLine]) -> Table:
    rows = [("Contents", "Needs")]
    for line in lines:
        amount = f"{line.dice if line.dice > 1 else ''}D{line.sides} " if line.dice else ""
        worth = f", {line.worth} gc each" if line.worth else ""
        rows.append((amount + line.item + worth, f"{line.need}+" if line.need else "automatic"))
    return rows


def _steps(heading: tuple[str, str], lows: Sequence[int], sign: str = "") -> Table:
    spans = [f"{low}-{high - 1}" for low, high in pairwise(lows)]
    spans.append(f"{lows[-1]} or more")
    return [heading, *((span, f"{sign}{step}") for step, span in enumerate(spans, 1))]


TABLES: dict[str, Table] = {
    "lost chest loot": _loot(loot.LOST_CHEST),
    "house loot": _loot(loot.SCUDGERS_CHEST),
    "house extras": _loot(loot.MULTIPLAYER_EXTRAS),
    "advances": [
        ("Advances", "Due at these XP"),
        ("Heroes", ", ".join(map(str, campaign.HERO_ADVANCES))),
        ("Henchmen and hired swords", ", ".join(map(str, campaign.HENCHMAN_ADVANCES))),
    ],
    "underdog": _steps(("Rating gap", "XP"), campaign.UNDERDOG_GAPS, "+"),
    "wyrdstone": _steps(("Exploration total", "Shards"), campaign.SHARD_TOTALS),
    **CAMPAIGN_TABLES,
}
