"""A form that knows what to do with its answers, and those that settle a choice."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.kit.cards import Blank
from bot.kit.text import tidy
from cogs.mordheim.campaign.typed import MOST_GOLD
from cogs.mordheim.typed import whole_number
from rules.mordheim.campaign import choices
from rules.mordheim.campaign.books import KeptRoster
from rules.mordheim.campaign.choices import Answer, Changed
from rules.mordheim.rosters.roster import LONGEST_NAME

Typed = Mapping[str, str]
MOST_XP = 999
MOST_REWARD = 20
A_TOTAL_OR_CHANGE = "A total such as 50, or a change such as -15"
COST = Blank(name="cost", label="Gold paid", hint="0", required=False, limit=10)


class Paper(NamedTuple):
    title: str
    blanks: list[Blank]
    read: Callable[[Typed, int], Changed]
    """Gets what was typed, and the time."""


def short(name: str, label: str, text: object, hint: str | None = None, limit: int = 100) -> Blank:
    shown = "" if text is None else str(text)
    return Blank(name=name, label=label, text=shown, hint=hint, required=False, limit=limit)


def gold_paid(typed: Typed) -> int:
    return whole_number(typed.get("cost", ""), "Gold paid", 0, MOST_GOLD) or 0


def _answering(title: str, pick: str, *blanks: Blank) -> Callable[[KeptRoster, int], Paper]:
    def paper(kept: KeptRoster, choice: int) -> Paper:
        def read(typed: Typed, at: int) -> Changed:
            had = whole_number(typed.get("xp", ""), "Experience", 0, MOST_XP)
            name, lists = (tidy(typed.get(blank, "")) for blank in ("name", "lists"))
            return choices.answer(
                kept, choice, Answer(pick, had or gold_paid(typed), name, lists), at
            )

        return Paper(title, [*blanks], read)

    return paper


_PAID = COST.model_copy(update={"required": True, "hint": None})
FOR_CHOICES: Mapping[str, Callable[[KeptRoster, int], Paper]] = {
    "skill": _answering(
        "A new skill", "skill", Blank(name="name", label="The skill or spell", limit=60)
    ),
    "talent": _answering(
        "The lad's got talent",
        "named",
        Blank(name="name", label="The new Hero's name", limit=LONGEST_NAME),
        short("lists", "Two of the warband's skill lists", None, "Combat and Speed", 60),
    ),
    "experience": _answering("Experience", "had", Blank(name="xp", label="XP before this battle")),
    "ransom": _answering("Ransom", "freed", _PAID),
    "upkeep": _answering("Upkeep", "paid", _PAID),
}
