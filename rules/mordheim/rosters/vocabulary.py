"""What the core warbands' own words imply, where a line does not say."""

import re
from typing import NamedTuple

from rules.mordheim.rosters.roster import Role, Trait


class Troop(NamedTuple):
    words: str
    role: Role
    traits: tuple[Trait, ...] = ()


_LEADERS = r"captain|magister|matriarch|vampire|adept|boss|leader"
_TROOPS = (
    Troop(r"rat ogre", "henchmen", ("large",)),
    Troop(r"ogre(?: bodyguard)?", "hired_sword", ("large",)),
    Troop(r"elf ranger|halfling scout|freelancer|warlock", "hired_sword"),
    Troop(r"war ?(?:hound|dog)|dire wol(?:f|ve)|giant rat|cave squig", "henchmen", ("animal",)),
    Troop(r"troll", "henchmen", ("large",)),
    Troop(
        rf"{_LEADERS}|champion|youngblood|mutant|witch hunter|priest|superior|augur|dreg"
        r"|necromancer|sorcerer|black skaven|night runner|shaman|big ['’]?un",
        "hero",
    ),
    Troop(
        r"warrior|(?:marks|swords|beast)m[ae]n|zealot|flagellant|zombie|ghoul|verminkin|novice"
        r"|sigmarite sister|brethren|darksoul",
        "henchmen",
    ),
)
_GEAR = re.compile(
    r"(?i)(?:(?:an?|and|with|two|pair|brace|of|[x×]?\d+[x×]?|[+&/-]|free|great|double|handed"
    r"|short|long|elf|cross|duell?ing|warplock|sigmarite|steel|throwing|fighting|weeping|morning"
    r"|(?:war ?)?hammers?|(?:sword|dagger|mace|club|axe|spear|halberd|flail|lance|whip|star|claw"
    r"|blade|weapon|pistol|handgun|sling|blowpipe|buckler|lantern|net|(?:cross|long|short)?bow)s?"
    r"|staff|kni(?:fe|ves)|blunderbuss|rope|hook|lucky|charm)(?:[ -]+|$))+"
)
NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
}
LEADER = re.compile(rf"(?i)\b(?:{_LEADERS})\b(?!['’])")


def troop_named(name: str) -> Troop | None:
    """By its last words, so a Warrior Priest is a priest."""
    return next((t for t in _TROOPS if re.search(rf"(?i)\b(?:{t.words})s?$", name)), None)


def troop_called(phrase: str) -> Troop | None:
    """The phrase is a kind of warrior and nothing else."""
    return next((t for t in _TROOPS if re.fullmatch(rf"(?i)(?:{t.words})s?", phrase)), None)


def is_gear(phrase: str) -> bool:
    return bool(_GEAR.fullmatch(phrase) and re.search(r"[^\W\d_]{3}", phrase))
