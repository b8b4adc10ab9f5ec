"""Names and phrases that a company's cards share."""

from typing import Any

from bot.kit.cards import Button
from bot.kit.text import plain
from cogs.treasure_hunt import words
from cogs.treasure_hunt.company.shelved import KeptCompany
from rules.treasure_hunt.company.roster import Grave, Member
from rules.treasure_hunt.tables.creatures import Creature
from rules.treasure_hunt.tables.lairs import LAIRS, Master
from rules.treasure_hunt.tables.terms import Need, Trap

ROUTE = "company"
COLOUR = 0xD9A441


def button(company: KeptCompany, verb: str, label: str, *args: int | str, **more: Any) -> Button:
    return Button(verb=verb, label=label, args=[company.number, *args], **more)


def in_a_sentence(name: str) -> str:
    return "the" + name[3:] if name.startswith("The ") else name


def master(master: Master) -> str:
    return in_a_sentence(master.label)


def quest(quarry: Master) -> str:
    lair = LAIRS[quarry]
    where = f"{lair.depth} deep in {in_a_sentence(lair.realm.name)}"
    return f"**{master(quarry)}**, {words.a_or_an(lair.creature.label)}, {where}"


def hero(member: Member) -> str:
    whose = f"<@{member.player}>" if member.player else "free to take on"
    means = f"{member.sheet.max_hp}\xa0HP · purse\xa0{member.purse}"
    return f"**{plain(member.name)}** · {means} · {whose}"


def epitaph(grave: Grave) -> str:
    fate, realm = grave.fate, in_a_sentence(LAIRS[grave.sought].realm.name)
    where = f"{words.a_or_an(fate.place.label)} of {realm}"
    if fate.depth == LAIRS[grave.sought].depth:
        where = f"the lair of {master(grave.sought)}"
    if fate.by_master:
        how = f"slain by {master(grave.sought)} in {realm}"
    elif fate.cause in tuple(Need):
        how = f"died of {fate.cause} in {where}"
    elif fate.cause in (*Creature, *Trap):
        killer = words.a_or_an(fate.cause.replace("_", " ").title())
        how = f"killed by {killer} in {where}"
    else:
        how = f"died {'forcing a magic item in' if fate.cause == 'forcing' else 'crossing'} {where}"
    return f"🪦 **{plain(grave.name)}**, {how}, on delve {grave.delve}."
