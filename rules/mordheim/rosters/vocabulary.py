"""What a roster's words are: gear, skills, injuries, titles or mere talk."""

import re
from typing import NamedTuple

from rules.mordheim.rosters.roster import Role, Trait
from rules.mordheim.rosters.units import Units, unit_in, units_called, units_within


class Troop(NamedTuple):
    words: str
    role: Role
    traits: tuple[Trait, ...] = ()


_THINGS = (
    r"(?:(?:war ?|sledge)?hammer|(?:broad|great|long|short)?sword|dagger|mace|club|(?:great)?axe"
    r"|spear|halberd|flail|lance|whip|(?:morning)?star|claw|blade|weapon|pistol|handgun|sling|pike"
    r"|blowpipe|buckler|lantern|net|(?:cross|long|short|elf)?bow|staff|knife|knive|blunderbuss?e?"
    r"|rope|hook|charm|armou?r|shield|helm(?:et)?|leather|(?:wolf)?cloak|rifle|musket|javelin"
    r"|rapier|cutlass|scimitar|gauntlet|trident|chain|censer|prodder|choppa|arrow|bola|barding"
    r"|(?:war ?)?horse|relic|tome|garlic|herb|map|venom|lotus|mushroom|powder|ale|banner|torch"
    r"|foot|rosary|bomb|scythe|cleaver|pick|2hw|dhw|gw|dolch|schwert|axt|keule|bogen|schild)s?"
)
_OF_THINGS = (
    r"an?|and|with|two|pair|brace|of|[x×]?\d+[x×]?|2nd|[12]h|free|great|double|handed|hand|short"
    r"|long|elf|elven|cross|duell?ing|warplock|sigmarite|steel|throwing|fighting|weeping|morning"
    r"|lucky|light|heavy|hvy|lt|2-?h|h|gromril|ithilmar|dwarf|repeater|hunting|holy|toughened|barrell?ed|extra"
)
_GEAR_WORD = re.compile(rf"(?i){_THINGS}|{_OF_THINGS}")
_THING = re.compile(rf"(?i){_THINGS}")
SKILL = re.compile(
    r"(?i)strike to injure|combat master|weapons? (?:training|expert)|web of steel|step aside"
    r"|expert \w+|quick shot|pistolier|eagle eyes|nimble|trick shooter|hunter|knife.?fighter"
    r"|battle tongue|sorcery|streetwise|haggle|arcane lore|wyrdstone hunter|warrior wizard|leap"
    r"|mighty blow|pit fighter|resilient|fear(?:some)?|strongman|unstoppable charge|sprint|dodge"
    r"|acrobat|lightning reflexes|jump up|scale sheer surfaces|infiltration|frenzy|hatred|wizard"
    r"|stupidity|pack leader|black ?blood|great claw|cloven hoo(?:f|ve)s|tentacle|scorpion tail"
    r"|extra arm|spines|hideous|daemon soul"
)
INJURY = re.compile(
    r"(?i)(?:leg|arm|chest|old battle|deep) ?wound|madness|(?:smashed|broken) leg|hand injury"
    r"|amputated arm"
    r"|blinded(?: in one eye)?|nervous condition|bitter enmity|hardened|horrible scars"
)
DEAD = r"dead(?! ?\w)|died|killed(?= in| by|\W*$)|deceased|r\.?i\.?p"
NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
}
LEADER = re.compile(
    r"(?i)\b(?:captain|magister|matriarch|vampire|adept|boss|chief(?:tain)?|(?<!pack )leader)\b"
    r"(?!['’])"
)
_TALK = re.compile(
    r"\b(?:is|are|was|were|be|been|has|have|had|will|would|may|can|cannot|must|should|not|to|for"
    r"|from|that|this|who|when|if|but|it|its|his|her|their|they|them|my|we|you|as|on|at|by|so"
    r"|ist|sind|und|für|ich|wir|nicht|noch|auch|ein|eine|mit|zu|est|et|pour|dans|avec)\b"
    r"|^(?:I|We|He|She|They|It|My|This|Any|If|When) [a-z]"
)


def troop_named(name: str) -> Troop | None:
    """By the longest type in it, so a Warrior Priest is a priest."""
    return _troop(units_within(name))


def troop_called(phrase: str) -> Troop | None:
    """The phrase is a kind of warrior and nothing else."""
    return _troop(units_called(phrase))


def _troop(units: Units) -> Troop | None:
    unit = unit_in("", units)
    return Troop(re.escape(unit.name.lower()), unit.role, unit.traits) if unit else None


def is_gear(phrase: str) -> bool:
    """Every word of it is a word for gear."""
    words = re.findall(r"[^\s+&/-]+", phrase)
    return all(map(_GEAR_WORD.fullmatch, words)) and any(map(_THING.fullmatch, words))


def mentions_gear(phrase: str) -> bool:
    return any(map(_THING.fullmatch, re.findall(r"\w+", phrase)))


def is_talk(phrase: str) -> bool:
    """Part of a sentence, such as a story or a rule's text."""
    words = phrase.split()
    small = sum(word[0].islower() for word in words)
    if len(words) < 3 or SKILL.fullmatch(phrase) or is_gear(phrase):
        return False
    return (len(words) > 8 and small > 3) or len(_TALK.findall(phrase)) > (small < 2)


def may_be_warriors(phrase: str, *, counted: bool) -> bool:
    """Of a phrase in a warrior's line, such as 4 gobbos or 1 dead."""
    if mentions_gear(phrase) or SKILL.fullmatch(phrase):
        return False
    several = counted and (units_within(phrase) or re.fullmatch(r"[^\W\d]{4,}", phrase))
    return bool(several or re.match(rf"(?i)(?:{DEAD})\b", phrase))
