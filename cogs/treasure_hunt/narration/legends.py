"""How each site and each master is met, and left."""

from dataclasses import dataclass

from rules.treasure_hunt.state import Delve
from rules.treasure_hunt.tables.areas import Site
from rules.treasure_hunt.tables.lairs import (
    CINDER_THRONE,
    TOLL_CELLARS,
    WEEPING_CAVES,
    Master,
    Realm,
)


@dataclass(frozen=True)
class Setting:
    name: str
    entrance: str
    daylight: str
    """On walking out."""
    silence: str
    """When nobody does."""


@dataclass(frozen=True)
class Legend:
    lair: str
    entrance: str
    death: str
    parting: str
    """To a party that breaks off, or is wiped out."""
    stair: str
    """The way out. After a site's second master, it is the site's ending too."""


_SETTINGS: dict[Site | Realm, Setting] = {
    Site.DUNGEON: Setting(
        "the dungeon",
        "The door is unlocked. Nobody has ever needed keeping out.",
        "Grey light ahead, then wind, then grass. You are out.",
        "The last footstep fades. The deep keeps its gold, and yours.",
    ),
    Site.CAVE: Setting(
        "the cave",
        "The hill breathes out through a crack behind the thorns.",
        "The air turns green and warm. Somewhere, absurdly, a bird is singing.",
        "Water drips on, counting nothing. In time it will make stone of you.",
    ),
    TOLL_CELLARS: Setting(
        "the Toll Cellars",
        "The bridge fell long ago, but the sign still stands: ALL MUST PAY.",
        "You duck under the rotten toll bar, into rain. Nobody stops you.",
        "Somewhere below, a ledger gains a line: paid in full.",
    ),
    WEEPING_CAVES: Setting(
        "the Weeping Caves",
        "Every wall runs wet. The shepherds say that it tastes of salt, and they are right.",
        "You come out soaked to the skin, and the sobbing dwindles behind you.",
        "The caves weep on. Now they have something to weep for.",
    ),
    CINDER_THRONE: Setting(
        "the Cinder Throne",
        "The gates have melted open. Warm ash falls here, and has for three hundred years.",
        "You walk out grey as statues, and the cold air is like a drink.",
        "The ash comes down softly. By morning there are no footprints.",
    ),
}

LEGENDS = {
    Master.OLD_NEEDLES: Legend(
        "Spines stand in the door, in the walls, in a row of old shields.",
        "An old man's face smiles up from a lion's paws. “Stay for supper,” it says.",
        "The tail lashes once more, and sticks in the floor. “Rude,” sighs Old Needles, and dies.",
        "“Do come again,” Old Needles calls, picking his teeth.",
        "Behind the nest, a stair climbs to the old toll house. Far below, something rings a bell.",
    ),
    Master.TOLLKEEPER: Legend(
        "A counting room. The coins are stacked to the roof, and so are the skulls.",
        "The Tollkeeper rings his bell and lowers his horns. “One each,” he says. He means heads.",
        "The Tollkeeper kneels, and his great key slides across the floor to your feet.",
        "The bell rings behind you. “Owing,” says the Tollkeeper, and writes it down.",
        "The key opens every gate to the top. The Toll Cellars are free to all, and nobody comes.",
    ),
    Master.MARL: Legend(
        "A sheepfold built of ships' ribs, a long way from any sea.",
        "A boulder rolls aside, and One-Eyed Marl counts you on his fingers. “Mother! Visitors!”",
        "Marl sits down slowly, and the eye closes. Deep in the rock, many voices start to wail.",
        "Rocks crash after you. “And stay out!” bawls Marl. “You'll wake Mother!”",
        "You climb out by Marl's sheep track, with the wailing at your backs.",
    ),
    Master.MOTHER_MANY: Legend(
        "All the caves' water runs to this black pool. This is where the weeping comes from.",
        "One head rises, crying. Then another. Mother Many has a face for each child she lost.",
        "The last head lies down on the water. For the first time, the caves are quiet.",
        "A lullaby follows you up the passage, in several parts.",
        "You climb a waterfall's bed as it dries. The Weeping Caves will need a new name.",
    ),
    Master.CHANCELLOR: Legend(
        "An antechamber. The petitioners on the benches have been waiting for centuries.",
        "The Ash Chancellor blots a page. “Her Majesty is not receiving. You may join the queue.”",
        "The Chancellor crumbles from the feet up, still objecting. His seal rolls into the ash.",
        "“Petition denied,” says the Ash Chancellor, and turns the page.",
        "You leave by the clerks' stair. Under your feet, something vast turns over in its sleep.",
    ),
    Master.VHARRA: Legend(
        "The throne is a hill of melted crowns. What you took for its canopy is a wing.",
        "Vharra the Last opens an eye like a furnace door. “I have eaten better songs than you.”",
        "Vharra's fire sinks to red, then grey. “Tell it well,” she says. She was the last.",
        "Vharra does not trouble to rise. Her laughter shakes ash from every arch.",
        "You climb the royal stair into clear air. Over the Cinder Throne, the ash has stopped.",
    ),
}


def setting(delve: Delve) -> Setting:
    return _SETTINGS[delve.lair.realm if delve.lair else delve.options.site]
