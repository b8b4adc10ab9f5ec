"""The game's vocabulary. These words are stored, so they never change."""

from typing import Literal, get_args

Metal = Literal["bronze", "lead", "iron"]
Armour = Literal["none", "leather", "bronze", "lead", "iron"]
Location = Literal["legs", "lower torso", "upper torso", "arms", "head"]
Suit = tuple[Armour, Armour, Armour, Armour, Armour]
"""The armour at each location, from the legs up."""
Size = Literal["very small", "small", "normal", "very tall"]
Rank = Literal["rabble", "warrior", "initiate", "runepriest", "runelord"]
People = Literal[
    "Humakt",
    "Orlanth",
    "Storm Bull",
    "Broos",
    "Kyger Litor",
    "Zorak Zoran",
    "Trollkin",
    "Ducks",
    "Lunars",
    "Dragonewts",
]
DuckCult = Literal["Orlanth", "Humakt"]
Tag = Literal["troll", "chaos", "lunar", "orlanthi", "humakti", "undead", "darkness creature"]
Trait = Literal[
    "shield",
    "bow",
    "sling",
    "mounted",
    "fast",
    "dodge",
    "tough",
    "two weapons",
    "hurl spear",
    "spit acid",
    "fearless",
    "fearsome",
    "causes disease",
    "sun-proof",
    "hero",
]
"""What a figure either has or lacks, its kit included."""
Rune = Literal[
    "Darkness", "Light", "Draconic", "Chaos", "Moon", "Death", "Wind", "Storm", "Thunder"
]
"""From least to most missed: a reroll spends the first of these that its bearer has."""
Light = Literal["overcast", "sunlight", "darkness"]
Naturals = Literal["printed", "swapped"]
Mode = Literal["melee", "shoot", "hurl", "spit"]

METALS: tuple[Metal, ...] = get_args(Metal)
ARMOURS: tuple[Armour, ...] = get_args(Armour)
LOCATIONS: tuple[Location, ...] = get_args(Location)
SIZES: tuple[Size, ...] = get_args(Size)
RANKS: tuple[Rank, ...] = get_args(Rank)
PEOPLES: tuple[People, ...] = get_args(People)
TAGS: tuple[Tag, ...] = get_args(Tag)
TRAITS: tuple[Trait, ...] = get_args(Trait)
RUNES: tuple[Rune, ...] = get_args(Rune)


def all_over(armour: Armour) -> Suit:
    return armour, armour, armour, armour, armour


def suit_of(pieces: list[Armour]) -> Suit:
    legs, lower_torso, upper_torso, arms, head = pieces
    return legs, lower_torso, upper_torso, arms, head


def location_at(roll: int) -> Location:
    """Two faces of a D10 each; a modified roll off either end is the legs or the head."""
    return LOCATIONS[min(max((roll - 1) // 2, 0), len(LOCATIONS) - 1)]
