"""What can be told of an area from the passage that leads to it (CO-1)."""

from enum import auto

from rules.treasure_hunt.tables.areas import Place, Site
from rules.treasure_hunt.tables.terms import Term


class Sign(Term):
    DUST = auto()
    SMOKE = auto()
    DOOR = auto()
    DRAUGHT = auto()
    DRIPPING = auto()

    EARTH = auto()
    ECHOES = auto()
    CHISEL = auto()
    GLOW = auto()
    WET = auto()

    LAIR = auto()

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Sign.DUST: "Dust and silence",
    Sign.SMOKE: "Candle smoke",
    Sign.DOOR: "An iron-bound door",
    Sign.DRAUGHT: "A steady draught",
    Sign.DRIPPING: "Dripping water",
    Sign.EARTH: "A smell of earth",
    Sign.ECHOES: "Long echoes",
    Sign.CHISEL: "Chisel marks",
    Sign.GLOW: "A red glow",
    Sign.WET: "Wet stone",
    Sign.LAIR: "The lair",
}

SIGNS: dict[Sign, tuple[Place, ...]] = {
    Sign.DUST: (Place.TOMB, Place.STORE_ROOM),
    Sign.SMOKE: (Place.LIBRARY, Place.LABORATORY, Place.RITUAL_CHAMBER),
    Sign.DOOR: (Place.ARMORY, Place.ROOM),
    Sign.DRAUGHT: (Place.HALLWAY, Place.STAIRS),
    Sign.DRIPPING: (Place.FOUNTAIN, Place.FLOODED, Place.SUBMERGED),
    Sign.EARTH: (Place.TUNNEL, Place.FUNGAL_FOREST, Place.CRUSH),
    Sign.ECHOES: (Place.OPEN_CHAMBER, Place.CLIFF, Place.DROP_OFF, Place.CREVICE, Place.FROZEN),
    Sign.CHISEL: (Place.RUINS, Place.BURIAL, Place.DEAD_END),
    Sign.GLOW: (Place.SETTLEMENT, Place.LAVA_FLOW, Place.LAVA_CHAMBER),
    Sign.WET: (Place.RIVER, Place.LAKE, Place.MUD, Place.SUBMERGED),
    Sign.LAIR: (),
}
"""What each may mean."""

SITE_SIGNS = {
    Site.DUNGEON: (Sign.DUST, Sign.SMOKE, Sign.DOOR, Sign.DRAUGHT, Sign.DRIPPING),
    Site.CAVE: (Sign.EARTH, Sign.ECHOES, Sign.CHISEL, Sign.GLOW, Sign.WET),
}


def sign_of(site: Site, place: Place) -> Sign:
    return next(sign for sign in SITE_SIGNS[site] if place in SIGNS[sign])
