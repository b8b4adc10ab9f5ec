"""What will become of the finds, said before the party votes, with buttons to claim them."""

from bot.kit.cards import Button
from cogs.treasure_hunt import words
from rules.treasure_hunt.camp import forecast
from rules.treasure_hunt.camp.forecast import Share
from rules.treasure_hunt.gear.item import Item
from rules.treasure_hunt.state import Delve

MOST_BUTTONS = 3


def told(delve: Delve) -> tuple[list[str], list[Button]]:
    shares = forecast.forecast(delve)
    lines = _unclaimed(delve, [share for share in shares if share.seat is not None])
    buttons: dict[str, Button] = {}
    stranded = [share.item for share in shares if share.seat is None]
    for item in {item.name: item for item in stranded}.values():
        line = f"⚠️ No room for the **{item.name}** (worth {item.wealth}): it stays here"
        way = next(iter(forecast.ways_to_carry(delve, item)), None)
        if way is None or way.seat is None:
            wielded = " unless someone can wield it" * bool(item.type.arm or item.type.shield)
            lines.append(f"{line}{wielded}.")
            continue
        given = words.the_things(own.name for own in way.drops)
        lines.append(f"{line} unless {words.names(delve, [way.seat])} drops {given}.")
        buttons[item.name] = _button(
            "swap", f"Swap {given.replace('the ', '')} for {item.name}", item, *way.drops[:4]
        )
    for item in sorted(forecast.claimable(delve), key=lambda item: delve.bearer(item) is not None):
        label = f"Claim {item.name} too" if delve.bearer(item) else f"Take {item.name}"
        buttons.setdefault(item.name, _button("claim", label, item))
    return lines, list(buttons.values())[:MOST_BUTTONS]


def _button(verb: str, label: str, *items: Item) -> Button:
    return Button(verb=verb, args=[item.id for item in items], label=label)


def _unclaimed(delve: Delve, shares: list[Share]) -> list[str]:
    hauls: dict[int | None, list[Share]] = {}
    for share in shares:
        hauls.setdefault(share.seat, []).append(share)
    parts = []
    for seat, own in hauls.items():
        drops = words.the_things(item.name for share in own for item in share.drops)
        haul = words.the_things(share.item.name for share in own)
        parts.append(
            f"{haul} to {words.names(delve, [seat or 0])}" + f", dropping {drops}" * bool(drops)
        )
    if magic := [item.name for item in delve.floor if item.type.magic and not item.wealth]:
        parts.append(f"{words.the_things(magic)} to whoever has room")
    # Meals and the study of magic come first, and can change who has room.
    return [f"-# If unclaimed, likely: {'; '.join(parts)}."] * bool(parts)
