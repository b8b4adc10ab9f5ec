"""Controls that several panels share."""

from collections.abc import Sequence

from bot.kit.cards import Button, Menu, Option
from bot.kit.context import Desk
from cogs.treasure_hunt.codes import living_seats
from rules.treasure_hunt.state import View

PAGE = 25


def other_heroes(desk: Desk[View], seat: int, verb: str, *, lasting: bool) -> list[Button]:
    """For a person who runs several heroes: the same panel for each of the others."""
    heroes = desk.view().heroes
    others = [own for own in living_seats(desk) if own != seat]
    return [
        Button(
            verb=verb,
            args=[own],
            label=f"Switch to {heroes[own].name}",
            lasting=lasting,
            new_row=own == others[0],
        )
        for own in others
    ]


def paged(menu: Menu, page: int, turn: Button) -> list[Button | Menu]:
    """One page of a menu. If there are more, `turn` leads on, with the next page's number."""
    pages = -(-len(menu.options) // PAGE)
    if pages <= 1:
        return [menu]
    page %= pages
    shown = menu.model_copy(update={"options": menu.options[page * PAGE : (page + 1) * PAGE]})
    update = {"args": [*turn.args, page + 1], "label": f"More (page {page + 1} of {pages})"}
    return [shown, turn.model_copy(update=update)]


def distinct(options: Sequence[Option]) -> list[Option]:
    """Two Rations need only one line."""
    seen: dict[tuple[str, str | None], Option] = {}
    for option in options:
        seen.setdefault((option.label, option.description), option)
    return list(seen.values())
