"""The grade that a delve earns, and who carried what."""

from cogs.treasure_hunt import words
from rules.treasure_hunt.game import HuntOutcome
from rules.treasure_hunt.grades import WEALTH_A_HERO, grade
from rules.treasure_hunt.state import Delve

NEAR_MISS = 2


def result(delve: Delve, outcome: HuntOutcome) -> list[str]:
    earned = f"**{grade(delve).label}"
    if outcome.ending == "perished":
        return [f"{earned}.**"]
    wealth, heroes = outcome.party_score or 0, delve.taking_part
    lines = [f"{earned}: {wealth} Wealth.**" if wealth else f"{earned}, but alive.**"]
    for hero in heroes if wealth else ():
        haul = words.things(
            item.name for item in hero.gear if item.wealth and item.id not in delve.brought
        )
        score = f"{delve.haul(hero)}{f' ({haul})' if haul else ''}" if hero.hp else "💀"
        # A company shares alike, whoever carried it.
        crowned = outcome.richest == (hero.seat,) and delve.options.company is None
        lines.append(f"{words.hero_name(hero)}: {score}{' 👑' * crowned}")
    short = [(least * len(heroes) - wealth, better) for better, least in WEALTH_A_HERO.items()]
    for missing, better in sorted(pair for pair in short if 0 < pair[0] <= NEAR_MISS)[:1]:
        lines.append(f"-# {missing} more Wealth would have been {better.label.lower()}.")
    return lines
