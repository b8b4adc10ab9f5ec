"""Who fights for each type of warband. docs/games/rosters.md credits the sources.

Commas part the units, and slashes give other names for one.
"""

from typing import NamedTuple


class UnitList(NamedTuple):
    words: str
    """A pattern for what players call such a warband."""
    leader: str
    heroes: str
    henchmen: str
    animals: str = ""


_WARHOUND = "Warhound/War Dog/Hound/Dog/Kampfhund"
_CHAOS_HOUND = "Warhound of Chaos/Chaos Hound/Chaos Warhound/Warhound/Hound"
_SLAYER = "Troll Slayer/Dwarf Troll Slayer/Slayer/Dwarf Slayer"
_CLANSMAN = "Clansman/Dwarf Clansman/Dwarf Warrior/Warrior"

WARBANDS: dict[str, UnitList] = {
    "Mercenaries": UnitList(
        r"merc(?:enarie)?s|(?:reikland|middenheim|marienburg|ostermark)(?:ers?)?",
        "Mercenary Captain/Captain/Capt/Hauptmann/Capitaine/Capitaine Mercenaire",
        "Champion/Champ, Youngblood/Recrue, Wolf Priest/Wolf Priest of Ulric",
        "Warrior/Krieger/Guerrier, Marksman/Schütze/Tireur, Swordsman/Bretteur",
    ),
    "Cult of the Possessed": UnitList(
        r"cult of the possessed|possessed",
        "Magister",
        "Possessed, Mutant",
        "Darksoul, Brethren/Cultist, Beastman",
    ),
    "Witch Hunters": UnitList(
        r"witch ?hunters?",
        "Witch Hunter Captain/Captain",
        "Witch Hunter, Warrior Priest/Priest/Priest of Sigmar",
        "Zealot, Flagellant",
        _WARHOUND,
    ),
    "Sisters of Sigmar": UnitList(
        r"sisters of sigmar|sisters",
        "Sigmarite Matriarch/Matriarch",
        "Sister Superior/Superior, Augur",
        "Sigmarite Sister/Sister, Novice",
    ),
    "Undead": UnitList(
        r"undead|vampires", "Vampire", "Necromancer/Necro, Dreg", "Zombie, Ghoul", "Dire Wolf"
    ),
    "Skaven": UnitList(
        r"skaven|(?:clan )?eshin",
        "Assassin Adept/Adept/Assassin",
        "Eshin Sorcerer/Sorcerer, Black Skaven, Night Runner",
        "Verminkin, Rat Ogre",
        "Giant Rat/Rat",
    ),
    "Averlanders": UnitList(
        r"averland(?:ers?)?",
        "Captain",
        "Sergeant, Bergjaeger/Bergjäger, Youngblood",
        "Mountainguard, Marksman, Halfling Scout/Halfling",
    ),
    "Beastmen Raiders": UnitList(
        r"beastm[ae]n(?: raiders)?",
        "Beastmen Chieftain/Chieftain/Chief/Beastman Chief",
        "Beastmen Shaman/Shaman, Bestigor, Centigor",
        "Gor, Ungor, Minotaur",
        _CHAOS_HOUND,
    ),
    "Carnival of Chaos": UnitList(
        r"carnival(?: of chaos)?",
        "Carnival Master/Master",
        "Brute, Tainted One/Tainted",
        "Brethren, Plague Bearer, Nurgling, Plague Cart",
    ),
    "Dwarf Treasure Hunters": UnitList(
        r"dwar(?:f|ven) treasure hunters?|dwar(?:fs?|ves)",
        "Noble/Dwarf Noble/Dwarf Lord/Lord",
        f"Engineer/Dwarf Engineer, {_SLAYER}",
        f"{_CLANSMAN}, Thunderer/Dwarf Thunderer, Beardling",
    ),
    "Kislevites": UnitList(
        r"kislev(?:ites?)?",
        "Druzhina Captain/Druzhina/Captain",
        "Esaul, Bear Tamer, Youth",
        "Warrior, Cossack, Streltsi",
        "Trained Bear/Bear",
    ),
    "Orc Mob": UnitList(
        r"or[ck] mob|or[ck]s?(?: (?:and|&|n) goblins)?",
        "Orc Boss/Boss",
        "Orc Shaman/Shaman, Orc Big 'Un/Big 'Un",
        "Orc Boy/Boy/Orc, Goblin Warrior/Goblin/Gobbo, Troll",
        "Cave Squig/Squig",
    ),
    "Ostlanders": UnitList(
        r"ostland(?:ers?)?",
        "Elder",
        "Blood Brother, Priest of Taal/Priest",
        "Kin, Jaeger/Jäger, Ruffian, Ogre",
    ),
    "Dark Elves": UnitList(
        r"dark el(?:f|ves)|druchii",
        "High Born",
        "Beastmaster, Fellblade, Sorceress/Dark Elf Sorceress",
        "Corsair, Shade",
        "Cold One Beasthound/Beasthound/Cold One Hound",
    ),
    "Dwarf Rangers": UnitList(
        r"dwarf rangers?",
        "Runesmith",
        f"Apprentice Runesmith, {_SLAYER}",
        f"Longbeard, {_CLANSMAN}, Crossbowman/Dwarf Ranger, Beardling",
    ),
    "Forest Goblins": UnitList(
        r"forest goblins?",
        "Chieftain",
        "Shaman, Brave",
        "Forest Goblin/Goblin, Red Toof Boy, Slugga",
        "Gigantic Spider",
    ),
    "Gunnery School of Nuln": UnitList(
        r"gunnery school(?: of nuln)?|nuln",
        "Senior Gunnery Officer",
        "Instructor, Senior Student, Underclassman",
        "Son of the Guns, Marksman, Pistolier",
    ),
    "Hochland Bandits": UnitList(
        r"hochland(?: bandits)?|bandits",
        "Bandit Prince",
        "Footpad, Duelist, Huckster",
        "Thug, Looter, Poacher, Blackheart, Gutterscum",
    ),
    "Horned Hunters": UnitList(
        r"horned hunters",
        "Horned Hunter",
        "Priest of Taal, Initiate",
        "Drunken Gang, Zealot",
        _WARHOUND,
    ),
    "Lizardmen": UnitList(
        r"lizardm[ae]n",
        "Skink Priest",
        "Saurus Totem Warrior/Totem Warrior, Skink Great Crest/Great Crest",
        "Skink Brave/Skink, Saurus Brave/Saurus",
        "Kroxigor",
    ),
    "Marauders of Chaos": UnitList(
        r"marauders of chaos|(?:chaos )?marauders",
        "Marauder Chieftain/Chieftain",
        "Seer, Champion, Condemned",
        "Chaos Marauder/Marauder, Spawn of Chaos/Chaos Spawn",
        _CHAOS_HOUND,
    ),
    "Norse Explorers": UnitList(
        r"norse(?: explorers?|men)?",
        "Jarl",
        "Berserker, Wulfen/Ulfwerenar, Bondsman",
        "Marauder, Hunter",
        "Wolf",
    ),
    "Pit Fighters": UnitList(
        r"pit ?fighters",
        "Pit King",
        "Pit Veteran/Veteran, Dwarf Troll Slayer/Troll Slayer/Slayer",
        "Pit Fighter, Pursuer, Ogre Pit Fighter/Ogre",
    ),
    "Clan Pestilens": UnitList(
        r"(?:skaven of )?(?:clan )?pestilens",
        "Plague Priest",
        "Pestilens Sorcerer/Sorcerer, Plague Monk, Monk Initiate/Initiate",
        "Plague Novice/Novice, Clanrat, Rat Ogre",
        "Giant Rat/Rat",
    ),
    "Pirates": UnitList(
        r"pirates",
        "Pirate Captain/Ship's Captain/Captain",
        "Ship's Mate/Mate, Cabin Boy",
        "Crew, Gunner, Boatswain, Swabbie",
    ),
    "Bretonnians": UnitList(
        r"bretonnians?(?: knights)?",
        "Questing Knight",
        "Knight Errant, Squire",
        "Man-at-Arms, Bowman",
    ),
    "Shadow Warriors": UnitList(
        r"shadow warriors",
        "Shadow Master",
        "Shadow Walker, Shadow Weaver",
        "Shadow Warrior, Shadow Warrior Novice/Shadow Novice/Novice",
    ),
    "Tomb Guardians": UnitList(
        r"tomb guardians",
        "Tomb Lord",
        "Liche Priest, Acolyte",
        "Skeleton Warrior/Skeleton, Tomb Guardian",
        "Tomb Scorpion",
    ),
    "Black Orcs": UnitList(
        r"black or[ck]s",
        "Black Orc Boss",
        "Black Orc, Young 'Un",
        "Orc Boy/Boy, Orc Shoota/Shoota, Orc Nutta/Nutta, Troll",
    ),
    "Merchant Caravans": UnitList(
        r"merchant caravans?",
        "Merchant",
        "Apprentice, Knights Vanguard, Magician",
        "Sell-sword, Marksman, Blackguard, Trade Wagon",
    ),
}

HIRED_SWORDS = (
    "Pit Fighter, Ogre Bodyguard/Ogre, Halfling Scout/Halfling, Warlock, Freelancer, Elf Ranger, "
    "Dwarf Troll Slayer/Troll Slayer/Slayer/Dwarf Slayer, Arabian Merchant/Merchant, "
    "Beast Hunter, Highwayman, Imperial Assassin, Roadwarden, Tilean Marksman, Big Game Hunter, "
    "Beggar, Black Orc Overseer, Goblin Lantern Bearer, Halfling Thief, Thief"
)
LARGE = (
    *("Rat Ogre", "Minotaur", "Trained Bear", "Troll", "Ogre", "Gigantic Spider", "Kroxigor"),
    *("Spawn of Chaos", "Ogre Pit Fighter", "Ogre Bodyguard"),
)
