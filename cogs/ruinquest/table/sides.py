"""What people type for a side."""

import re
from contextlib import suppress

from bot.kit.text import tidy
from cogs.ruinquest.saved.finding import Known, described
from cogs.ruinquest.skirmish.words import band_name
from rules.board import quoted
from rules.core import Refusal
from rules.core.typed import name_key, suggested
from rules.ruinquest.figures.figure import Figure, recruit
from rules.ruinquest.figures.peoples import WAYS
from rules.ruinquest.figures.warbands import MOST_FIGURES, Member, Warband, ready_made
from rules.ruinquest.notation.figures import split_name
from rules.ruinquest.terms import PEOPLES, People

MY_FIGURES = "My saved figures"
_ROLLED = re.compile(r"^rolled |,? rolled$", re.IGNORECASE)
_COUNTED = re.compile(r"([0-9]{1,3}) ?[x×]? (.+)")
_TROOPS = re.compile(r"[0-9]+ ?[x×]? (?:warrior|soldier|archer|(?:dark )?troll|undead)", re.I)
"""With no count before them, these words describe a figure."""
_PEOPLES: dict[str, People] = {
    name_key(word): people
    for people in PEOPLES
    for word in (people, WAYS[people].member, band_name([recruit(people)]))
} | {"trolls": "Kyger Litor"}


def people_named(text: str) -> People | None:
    return _PEOPLES.get(name_key(_ROLLED.sub("", tidy(text))))


def read_side(text: str, known: Known, *, fresh: bool = False) -> Warband:
    """Reads `Broos`, `Broos, rolled` or a list such as `Rurik, 3 Orlanth warriors`."""
    text = tidy(text)
    if (people := people_named(text)) and not known.figure(text):
        return ready_made(people, fresh=fresh or bool(_ROLLED.search(text)))
    figures = known.own if name_key(text) == name_key(MY_FIGURES) else _listed(text, known)
    if not 1 <= len(figures) <= MOST_FIGURES:
        raise Refusal(
            f"A side begins with 1 to {MOST_FIGURES} figures, and that is {len(figures)}. "
            "Name them, such as: Rurik, 3 Orlanth warriors."
        )
    return Warband(members=tuple(Member(figure=figure) for figure in figures))


def _listed(text: str, known: Known) -> list[Figure]:
    """A clause that names nobody, such as `RF 7`, says more of the figure before it."""
    items: list[tuple[int, str]] = []
    for clause in filter(None, (part.strip() for part in re.split("[,;]", text))):
        found = None if known.figure(clause) else _COUNTED.fullmatch(clause)
        count, words = (int(found[1]), found[2]) if found else (1, clause)
        if not items or known.figure(words) or _is_somebody(words) or _TROOPS.match(clause):
            items.append((count, words))
        elif known.figure(items[-1][1]):
            raise Refusal(
                f"No saved figure is called {quoted(clause)}. /ruinquest figures lists yours."
            )
        else:
            items[-1] = items[-1][0], f"{items[-1][1]}, {clause}"
    figures: list[Figure] = []
    for count, words in items:
        figure, people = known.find(words).figure, figures[-1].people if figures else None
        unplaced = not (known.figure(words) or split_name(words)[0] or figure.people or figure.tags)
        if people and unplaced:
            figure = described(f"{people}, {words}").figure
        figures += [figure] * count
    return figures


def _is_somebody(words: str) -> bool:
    with suppress(Refusal):
        figure = described(words).figure
        return bool(split_name(words)[0] or figure.people or figure.rank != "warrior")
    return False


def suggest_sides(typed: str, known: Known) -> list[tuple[str, str]]:
    """Warbands, and the list so far with each saved figure that could come next."""
    so_far, _, last = (part.strip() for part in tidy(typed).rpartition(","))
    warbands = [*PEOPLES, *[MY_FIGURES] * bool(known.own), *(f"{p}, rolled" for p in PEOPLES)]
    names = [saved.name for saved in known.shelved]
    wholes, nexts = (
        suggested(text, dict(zip(words, words, strict=True)))
        for text, words in ((typed, warbands), (last, names))
    )
    lists = [", ".join(filter(None, (so_far, name))) for name in nexts]
    first = len(PEOPLES) + 1
    return [(text, text) for text in dict.fromkeys([*wholes[:first], *lists, *wholes[first:]])]
