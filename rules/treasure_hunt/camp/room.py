"""The refusal for something that does not fit, which says how to make room."""

from collections import Counter
from collections.abc import Iterable

from rules.core import Refusal
from rules.treasure_hunt.gear import carrying
from rules.treasure_hunt.gear.item import Item
from rules.treasure_hunt.party import Hero
from rules.treasure_hunt.state import Delve


class NoRoom(Refusal):
    """Carries its facts, so that the cure can be offered as buttons."""

    def __init__(self, delve: Delve, hero: Hero, item: Item, *, pack_only: bool = False) -> None:
        self.seat, self.item = hero.seat, item
        among = hero.pack if pack_only else carrying.without(hero.pack + hero.hands, [item])
        packer = hero.model_copy(update={"hands": [item, item]}) if pack_only else hero
        self.stows = [] if pack_only else carrying.ways_to_free_a_hand(hero, item)
        """What could go from hand to pack. It loses nothing, so it is the better cure."""
        stowable = [own for way in self.stows for own in way]
        self.drops = carrying.ways_to_make_room(packer, item, carrying.without(among, stowable))
        self.takers = [
            other
            for other in delve.party
            if other is not hero and not other.carries(item) and carrying.spot_for(other, item)
        ]
        super().__init__(f"{_need(item)}\n{self._cure(hero)}\nNothing has changed.")

    def _cure(self, hero: Hero) -> str:
        cures = []
        if self.stows:
            cures.append(f"{hero.name} could stow {_either(map(_named, self.stows))}.")
        elif self.drops:
            cures.append(f"{hero.name} could drop {_either(map(_named, self.drops))}.")
        if self.takers:
            cures.append(f"{_either(hero.name for hero in self.takers)} has room for it.")
        return " ".join(cures) or "Leave it, or use it where it lies."


def _either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def _named(items: tuple[Item, ...]) -> str:
    tally = Counter(item.name for item in items)
    return " and ".join(f"{n} × {name}" if n > 1 else f"the {name}" for name, n in tally.items())


def _need(item: Item) -> str:
    shape = item.type.shape
    if item.type.liquid:
        return f"The {item.name} must be drunk here, or poured into an empty container."
    if shape is None:
        hands = "both hands" if item.type.hands == 2 else "a free hand"
        return f"The {item.name} cannot be packed: it needs {hands}."
    if shape.corner:
        space = f"a clear L of {shape.cells} cells"
    elif shape.rows == 1:
        space = "a clear cell" if shape.cells == 1 else f"a clear row of {shape.cells} cells"
    else:
        space = f"a clear block of {shape.rows}×{shape.columns} cells"
    return f"The {item.name} needs {space}."
