"""The form of /ruinquest figures."""

from collections.abc import Mapping, Sequence

from bot.kit.cards import Blank, Form
from bot.kit.text import clip, tidy
from rules.core import Refusal
from rules.ruinquest.figures.figure import LONGEST_NAME, Figure
from rules.ruinquest.notation.figures import read_figure, write_figure

_BLANKS = ("name", "profile", "arms", "armour", "traits")


def as_typed(figure: Figure) -> dict[str, str]:
    words = write_figure(figure)
    profile = f"{words.calling}, {words.profile}"
    return dict(zip(_BLANKS, (figure.name, profile, *words[2:]), strict=True))


def figure_form(typed: Mapping[str, str], over: Sequence[str] = ()) -> Form:
    """`over` holds the id of the figure being edited, unless this is a new one."""

    def blank(name: str, label: str, hint: str, limit: int) -> Blank:
        text, long, required = typed.get(name, ""), limit > 200, name == "name"
        return Blank(
            name=name, label=label, hint=hint, text=text, limit=limit, long=long, required=required
        )

    traits = "parry, dodge, fearsome, +1 damage against chaos, Death rune, undead"
    return Form(
        title="Edit the figure" if over else "Save a figure",
        verb="written",
        args=over,
        blanks=[
            blank("name", "Name", "Rurik", LONGEST_NAME),
            blank("profile", "People, rank, RF, wounds and size", "Orlanth initiate, RF 7", 100),
            blank("arms", "Weapon and kit", "iron weapon, shield, bow, mounted", 100),
            blank("armour", "Armour", "leather armour, bronze head, bare legs", 150),
            blank("traits", "Traits and runes", traits, 800),
        ],
    )


def read_form(fields: Mapping[str, str]) -> Figure:
    if not (name := clip(tidy(fields.get("name", "")), 2 * LONGEST_NAME)):
        raise Refusal("A saved figure needs a name.")
    words = ", ".join(fields.get(blank, "") for blank in ("profile", "arms", "traits"))
    return read_figure(words, name, equipped=False, defence=fields.get("armour", ""))
