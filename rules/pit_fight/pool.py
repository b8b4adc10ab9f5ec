"""The models that can be drafted. A model's place in the pool is its number."""

import re

from rapidfuzz import fuzz, process

from rules.board import quoted, tidy_order
from rules.core import Refusal, Table
from rules.pit_fight.equipment import EQUIPMENT, Item, Items, kit_of

LARGEST_POOL = 20
_SIDEARMS = (Item.CHOPPA, Item.BASHA)

STANDARD_POOL: tuple[Items, ...] = (
    (Item.SQUIG,),
    (Item.SLUGGA, Item.CHOPPA),
    (Item.BLASTA,),
    (Item.SIX_SHOOTA, Item.BASHA),
    (Item.CHOPPA,),
    (Item.BOMB_SQUIG,),
    (Item.SLUGGA, Item.BASHA),
    (Item.STICK_BOMB,),
    (Item.PRODDA,),
    (Item.SIX_SHOOTA,),
    (Item.NET,),
    (Item.BALL_N_CHAIN,),
    (Item.SHOOTA,),
    (Item.ROCK,),
    (Item.PSYCHIC,),
    (Item.CANNON_SHELL,),
    (Item.SPYGLASS,),
    (Item.BASHA,),
    (Item.SLUGGA,),
    (Item.SHOUTING,),
)


def models_each(players: int) -> int:
    return 5 if players == 2 else 3 if players <= 4 else 2 if players <= 6 else 1


def read_pool(text: str) -> tuple[Items, ...]:
    """A list such as `3 squigs, slugga + choppa, net x2`."""
    pool: list[Items] = []
    for entry in re.split(r"[,;]", tidy_order(text).lower()):
        if entry := entry.strip(" ."):
            count, items = _read_entry(entry)
            pool += [items] * count
    check_pool(tuple(pool))
    return tuple(pool)


def check_pool(pool: tuple[Items, ...], players: int | None = None) -> None:
    if len(pool) > LARGEST_POOL:
        raise Refusal(f"A pool holds {LARGEST_POOL} models at most, and this has {len(pool)}.")
    for items in pool:
        paired = len(items) == 2 and EQUIPMENT[items[0]].one_handed and items[1] in _SIDEARMS
        if Item.PITMASTER in items or not (len(items) == 1 or paired):
            raise Refusal(
                f"No model can be {' + '.join(items)}. Each is one item, one squig, "
                "or a Slugga or Six shoota with a Choppa or Basha."
            )
    needed = min(n * models_each(n) for n in ([players] if players else range(2, 13)))
    if len(pool) < needed:
        whose = f"{players} players draft" if players else "The smallest draft takes"
        raise Refusal(f"{whose} {needed} models, and the pool has {len(pool)}. Use a larger pool.")


def pool_table() -> Table:
    return [
        ("Model", "Number"),
        *((kit_of(items).name, str(n)) for n, items in enumerate(STANDARD_POOL, 1)),
    ]


def _read_entry(entry: str) -> tuple[int, Items]:
    count = 1
    if counted := re.search(r"^([0-9]{1,2}) ?x? ?(?!shoota)|(?<= )x ?([0-9]{1,2})$", entry):
        count, entry = int(counted[1] or counted[2]), entry.replace(counted[0], "", 1)
    items = map(_read_item, re.split(r"\+|(?:&| and | with )(?! ?chain)", entry))
    return count, tuple(sorted(items, key=lambda item: item in _SIDEARMS))


def _read_item(text: str) -> Item:
    spelt = text.strip().replace("6", "six")
    names = [item.value for item in Item]
    found = process.extractOne(spelt, names, scorer=fuzz.ratio, score_cutoff=75)
    if not found:
        known = ", ".join(item for item in Item if item is not Item.PITMASTER)
        raise Refusal(f"There is no {quoted(text.strip())} in the pit. Choose from: {known}.")
    return Item(found[0])
