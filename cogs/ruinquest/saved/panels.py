"""The private panels and forms of /ruinquest figures."""

from collections.abc import Mapping, Sequence

from bot.kit.cards import Blank, Button, Card, Form, Menu, Option
from bot.kit.saved import Saved
from bot.kit.text import clip, plain, tidy
from cogs.ruinquest.words import COLOUR
from cogs.ruinquest.words.figures import sheet, summary
from rules.core import Refusal
from rules.ruinquest.figures.figure import LONGEST_NAME, Figure
from rules.ruinquest.notation.figures import read_figure, write_figure

PAGE = 20
BLANKS = ("name", "profile", "arms", "armour", "traits")


def list_card(shelved: Sequence[Saved[Figure]], user: int, page: int = 0, note: str = "") -> Card:
    pages = max(-(-len(shelved) // PAGE), 1)
    page %= pages
    shown = shelved[page * PAGE : (page + 1) * PAGE]
    lines = [
        f"**{plain(saved.name)}** {summary(saved.thing)}"
        + (
            f" · from <@{saved.owner}>"
            if saved.owner != user
            else " · shared" * bool(saved.shared_with)
        )
        for saved in shown
    ]
    options = [Option(label=s.name, value=str(s.id), description=summary(s.thing)) for s in shown]
    controls: list[Button | Menu] = [
        Menu(verb="open", placeholder="Open a figure", options=options),
        Button(verb="edit", label="New figure…", opens_form=True),
    ]
    if pages > 1:
        controls.append(Button(verb="list", args=[page - 1], label="Previous"))
        controls.append(Button(verb="list", args=[page + 1], label="Next"))
    empty = ["None yet. Roll one with /ruinquest figure and press Save, or write a new one."]
    return Card(
        title="SAVED FIGURES",
        lines=[*([note, ""] if note else []), *(lines or empty)],
        footer=f"Page {page + 1} of {pages}" if pages > 1 else "",
        colour=COLOUR,
        controls=controls,
    )


def saved_card(saved: Saved[Figure], user: int, guild: int | None, note: str = "") -> Card:
    def button(verb: str, label: str, *args: int) -> Button:
        return Button(verb=verb, args=[saved.id, *args], label=label, opens_form=verb == "edit")

    lines = sheet(saved.thing)
    if saved.owner != user:
        lines.append(f"-# Shared by <@{saved.owner}>.")
        controls = [button("edit", "Save a copy…")]
    else:
        controls = [button("edit", "Edit…")]
        if saved.shared_with:
            lines.append(f"-# Shared with {'this' if saved.shared_with == guild else 'a'} server.")
            controls.append(button("share", "Stop sharing", 0))
        elif guild:
            controls.append(button("share", "Share with this server", 1))
        controls.append(button("delete", "Delete…"))
    return Card(
        title=plain(saved.name.upper()),
        lines=[*([note, ""] if note else []), *lines],
        colour=COLOUR,
        controls=[*controls, Button(verb="list", args=[0], label="All figures")],
    )


def delete_card(saved: Saved[Figure]) -> Card:
    return Card(
        title=f"DELETE {plain(saved.name.upper())}?",
        lines=["It cannot be brought back. Matches that it is in keep their own copy."],
        controls=[
            Button(verb="deleted", args=[saved.id], label="Delete", style="danger"),
            Button(verb="open", args=[saved.id], label="Keep it"),
        ],
    )


def as_typed(figure: Figure) -> dict[str, str]:
    words = write_figure(figure)
    profile = f"{words.calling}, {words.profile}"
    return dict(zip(BLANKS, (figure.name, profile, *words[2:]), strict=True))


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
