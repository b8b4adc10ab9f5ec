"""A line for every area, creature and trap. Variants are never chosen by dice."""

from collections.abc import Sequence

from rules.treasure_hunt.state import Delve
from rules.treasure_hunt.tables.areas import Place
from rules.treasure_hunt.tables.creatures import Creature
from rules.treasure_hunt.tables.terms import Trap

PLACES: dict[Place, Sequence[str]] = {
    Place.ARMORY: (
        "Racks line the walls. Most of what they held left in a hurry.",
        "Rows of helmets watch you from their pegs.",
    ),
    Place.BURIAL: (
        "Niches are cut in the rock, each as long as a sleeper.",
        "Cairns, dozens of them. Some were opened from the inside.",
    ),
    Place.CLIFF: (
        "Someone left a piton halfway up. Only the one.",
        "The way goes on, forty feet up a wet face of rock.",
    ),
    Place.CREVICE: (
        "The far side is a long stride away. A very long one.",
        "A crack splits the floor. You drop a pebble, and never hear it land.",
    ),
    Place.CRUSH: (
        "The passage narrows until it would be tight on a cat.",
        "The roof sinks to a slot that you could take on your belly, just.",
    ),
    Place.DEAD_END: ("The walls lean together and meet. Someone has scratched a tally here.",),
    Place.DROP_OFF: (
        "A frayed rope end hangs over the brink, still tied.",
        "The floor simply stops. Cold air rises from a long way down.",
    ),
    Place.FLOODED: (
        "Black water, thigh deep. Something brushes past a knee.",
        "Drowned furniture nudges against the walls.",
    ),
    Place.FOUNTAIN: (
        "A stone face spits clean water into a cracked basin.",
        "You hear it first: sweet water, still running for nobody.",
    ),
    Place.FROZEN: (
        "Your breath tinkles as it falls. There is a boot in the ice.",
        "Ice glazes every stone, and the floor tilts the wrong way.",
    ),
    Place.FUNGAL_FOREST: (
        "Pale caps glow overhead, and turn to follow you.",
        "Toadstools stand as tall as pines, and sift spores like snow.",
    ),
    Place.HALLWAY: (
        "Portraits line the way. Every face has been scratched out.",
        "A long hall. Your footsteps come back a beat too late.",
        "Empty sconces march away into the dark.",
        "The flagstones are worn hollow, all in one direction.",
        "Rotten banners stir, though you feel no draught.",
    ),
    Place.LABORATORY: (
        "The notes on the bench stop in the middle of a word.",
        "Glass everywhere, and one flask is still bubbling.",
    ),
    Place.LAKE: ("A still, bitter lake. You wade along its edge, and the ripples come back.",),
    Place.LAVA_CHAMBER: (
        "The whole cavern glows, and the air tastes of struck flint.",
        "A few crusted stones make a path over a floor of fire.",
    ),
    Place.LAVA_FLOW: (
        "Molten rock creeps across the path, ticking as it cools.",
        "A slow red river crosses the way. Your eyebrows curl.",
    ),
    Place.LIBRARY: (
        "The books are chained to the desks. Some chains are taut.",
        "The shelves sag under books that have mostly turned to soil.",
    ),
    Place.MUD: (
        "Every step sucks and sighs. Not all the prints are yours.",
        "Grey mud takes you to the shin, and wants your boots.",
    ),
    Place.OPEN_CHAMBER: (
        "The walls fall away, and the dark goes up for ever.",
        "Stone teeth hang from a roof that you cannot see.",
        "A vast hollow. A cough goes round it three times.",
    ),
    Place.RITUAL_CHAMBER: ("A chalk circle, a ring of candles. The wax is still soft.",),
    Place.RIVER: (
        "White water drowns all talk. Blind fish hang in the eddies.",
        "A quick, cold river comes out of one wall and dives under another.",
    ),
    Place.ROOM: (
        "A guardroom. The dice on the barrel all show one.",
        "Bunks, boots and a ceiling black with candle soot.",
        "A table laid for supper, a century ago.",
        "Four walls, a cold hearth and a smell of old smoke.",
        "The door hangs by one hinge. It was barred from this side.",
    ),
    Place.RUINS: (
        "A fallen gate, and an inscription that nobody is left to read.",
        "Dressed stone juts from the rock. Someone built here, and built downwards.",
    ),
    Place.SETTLEMENT: ("Hide tents and a cooking fire. The pot is warm.",),
    Place.STAIRS: (
        "Something has been dragged down these steps, and often.",
        "Steps wind down, each a little too tall for you.",
        "A stair with no rail. You keep a shoulder to the wall.",
        "You lose count of the steps somewhere past ninety.",
    ),
    Place.STORE_ROOM: (
        "Shelves of jars, labelled in a careful, dead hand.",
        "Crates and casks to the ceiling. The rats have not had everything.",
    ),
    Place.SUBMERGED: (
        "Steps lead down into still water, and do not stop.",
        "The roof dips under the water. The way on is one long breath.",
        "The passage ends in a black pool, and goes on beneath it.",
    ),
    Place.TOMB: (
        "Wax seals hang in shreds from the lid of a great stone chest.",
        "A stone king lies with his hands folded over something.",
        "The epitaph is short, and most of it is a warning.",
    ),
    Place.TUNNEL: (
        "A warm wind comes down the tunnel, stops, and goes back.",
        "A low, winding bore. You hope that water made it.",
        "The tunnel drips, and bends, and drips.",
        "Pale roots comb your hair as you stoop along.",
        "The walls are rubbed smooth at about shoulder height.",
    ),
}

CREATURES: dict[Creature, Sequence[str]] = {
    Creature.BANSHEE: ("A woman in grey lowers her hands and draws breath.",),
    Creature.BAT: ("The ceiling unfolds its wings.", "Leather snaps in the dark overhead."),
    Creature.BEETLE: (
        "A clicking starts up, like a hundred knitting needles.",
        "What you took for a boulder opens its jaws sideways.",
    ),
    Creature.CAVE_BEAR: ("A hill of fur wakes up, and keeps on standing up.",),
    Creature.CHIMERA: ("Three heads turn to you, and for once they agree.",),
    Creature.CULTIST: (
        "“Late,” says a voice under a hood, “but they will do.”",
        "The chanting falters. Hoods turn. The chanting gets faster.",
    ),
    Creature.CYCLOPS: ("One eye opens, a long way up.",),
    Creature.DARK_DWARF: ("Soot-black beards, and a smell of fuse cord.",),
    Creature.DEEP_ELF: ("Someone laughs softly. They have been watching for a while.",),
    Creature.DEMON: ("The air tears, and something steps through, smiling.",),
    Creature.DRAGON: ("The far wall breathes in.",),
    Creature.EYE_MONSTER: ("It drifts round the corner, looking at everything at once.",),
    Creature.FLOATING_BRAIN: ("A thought arrives that is not yours: stand still.",),
    Creature.FUNGAL_BEAST: ("A bank of mould heaves itself onto four legs.",),
    Creature.GARGOYLE: ("That carving was facing the other way just now.",),
    Creature.GHOST: ("Your breath smokes. Someone is here who casts no shadow.",),
    Creature.GOBLIN: (
        "A squabble breaks off. They have found something to agree on.",
        "Giggling, and the scrape of bad knives.",
        "Small, sharp faces peer out, pricing your boots.",
    ),
    Creature.GOLEM: ("Dust slides from stone shoulders. It still has its orders.",),
    Creature.GORGON: ("The statues here are very good, and all of them are flinching.",),
    Creature.HYDRA: ("A head rises from the shadows. Then the others do.",),
    Creature.LICH: ("A crowned skull marks its place in a book, and looks up.",),
    Creature.LIZARD: (
        "A ridge of the wall blinks, and drops to the floor.",
        "A tongue as long as your arm tastes the air.",
    ),
    Creature.MANTICORE: ("It has a man's face, and a tail that drips.",),
    Creature.MINOTAUR: ("A hoof scrapes the floor, twice.",),
    Creature.OGRE: (
        "The snoring stops. A nose like a turnip sniffs.",
        "Something large stops chewing.",
    ),
    Creature.ORC: ("Iron boots, in step, and coming this way.", "Tusks part in a slow grin."),
    Creature.RUST_BEAST: ("Feathery feelers quiver towards your buckles.",),
    Creature.SKELETON: ("The bones on the floor sort themselves out.", "A dry rattle: roll call."),
    Creature.SLIME: ("The puddle is coming uphill.",),
    Creature.SLUG: (
        "Two eyes come round the corner, well ahead of the rest.",
        "You have been following a silver trail. Here is the end of it.",
    ),
    Creature.SNAKE: (
        "A hiss, from a crack that you had meant to put a hand in.",
        "That is not a coil of rope.",
    ),
    Creature.SPIDER: (
        "A thread touches your cheek, and something feels it.",
        "Too many legs let themselves down from above.",
    ),
    Creature.TROGLODYTE: (
        "The stink arrives first, and then the stones.",
        "Pale, scaly shapes click to each other in the dark.",
    ),
    Creature.TROLL: (
        "It was here first, and it charges a toll in limbs.",
        "Long arms, old scars, and no fear of new ones.",
    ),
    Creature.WOLF: (
        "Claws tick on stone, keeping pace with you.",
        "Yellow eyes, low down, and circling.",
        "The growl comes from behind you.",
    ),
    Creature.WORM: ("The floor bulges, splits, and has teeth all the way round.",),
    Creature.ZOMBIE: (
        "The last party to come this way is still coming.",
        "Slow feet. They wear gear much like yours.",
    ),
}

TRAPS: dict[Trap, str] = {
    Trap.FIRE_TRAP: "Soot streaks the walls, and there is a whiff of oil.",
    Trap.SPIKE_TRAP: "One flagstone sits a little proud of the rest.",
    Trap.PETRIFICATION_TRAP: "A carved eye is set in the lintel, and its lid is lifting.",
    Trap.POISON_TRAP: "A hair-thin wire runs to a row of tiny holes.",
    Trap.SILENCE_TRAP: "A bell with no clapper hangs by a thread.",
    Trap.RUSTING_TRAP: "Red dust lies in heaps, each the shape of a sword.",
}

SPRUNG: dict[Trap, str] = {
    Trap.FIRE_TRAP: "flame fills the passage",
    Trap.SPIKE_TRAP: "a spike leaps from the floor",
    Trap.PETRIFICATION_TRAP: "the eye opens",
    Trap.POISON_TRAP: "a dart hisses out",
    Trap.SILENCE_TRAP: "the bell swings. No spells in this area",
    Trap.RUSTING_TRAP: "a red mist rolls over every hand",
}


def of_place(delve: Delve, place: Place, area: int) -> str:
    """Areas of one kind take its lines in turn."""
    earlier = sum(other.place is place for other in delve.areas[: area - 1])
    return _variant(delve, PLACES[place], earlier)


def of_creature(delve: Delve, creature: Creature, area: int) -> str:
    return _variant(delve, CREATURES[creature], area)


def _variant(delve: Delve, lines: Sequence[str], turn: int) -> str:
    """The first area sets where the turns begin, so that delves differ."""
    return f"*{lines[(turn + list(Place).index(delve.areas[0].place)) % len(lines)]}*"
