"""The roster form, and the cards that answer it."""

from collections.abc import Sequence

from bot.kit.cards import Blank, Button, Card, Form, Press
from bot.kit.mending import to_mend, typed_before
from bot.kit.text import clip, counted, plain
from cogs.mordheim.typed import whole_number
from rules.core import Refusal
from rules.mordheim.rosters.reading import Reading, read_roster
from rules.mordheim.rosters.roster import LONGEST_NAME, MOST_WARRIORS, Roster
from rules.mordheim.rosters.writing import particulars, write_roster

SEND, FIX = "roster_sent", "roster_fix"
LONGEST_TEXT = 4000
EXAMPLE = "Captain Hans, leader, Ld 8, 20 xp\n2 Youngbloods\n3 Marksmen\nOgre, hired sword, large"


def roster_form(target: int | str, roster: Roster | None = None, *, name: str = "") -> Form:
    """`target` comes back in the args, to say whose roster it is."""
    if roster is None:
        return _form(target, name, "")
    listed = roster.model_copy(update={"stated_size": None, "stated_leadership": None})
    stated = (str(number or "") for number in (roster.stated_size, roster.stated_leadership))
    return _form(target, roster.name, write_roster(listed), *stated)


def form_to_fix(press: Press) -> Form:
    typed = typed_before(press)
    if "Name" in typed:  # As 0.1.0 posted it.
        typed["name"], _, typed["roster"] = press.footer.removeprefix("Name:").partition("\n")
    return _form(target_of(press), typed.get("name", "").strip(), typed.get("roster", ""))


def target_of(press: Press) -> str:
    return next(iter(press.args), "")


def _form(target: int | str, name: str, text: str, size: str = "", ld: str = "") -> Form:
    unless = "Only if the roster does not say"
    return Form(
        title="A guest's warband" if target == "guest" else "Warband",
        verb=SEND,
        args=[target],
        lasting=True,
        blanks=[
            Blank(name="name", label="Name", text=name, required=False, limit=LONGEST_NAME),
            Blank(
                name="roster",
                label="Roster, a warrior or group a line (optional)",
                text=text,
                hint=EXAMPLE,
                long=True,
                required=False,
                limit=LONGEST_TEXT,
            ),
            Blank(name="size", label="Warriors fielded", text=size, hint=unless, required=False),
            Blank(name="ld", label="Leader's Ld", text=ld, hint=unless, required=False),
        ],
    )


def read_form(press: Press, fallback: str = "") -> Reading | Card:
    """The roster, or a card that says what is wrong and keeps the text for another try."""
    name, text = press.fields.get("name", ""), press.fields.get("roster", "")
    try:
        size = whole_number(press.fields.get("size", ""), "Warriors fielded", 1, MOST_WARRIORS)
        ld = whole_number(press.fields.get("ld", ""), "The leader's Ld")
        text += (f"\nFielded: {size}" if size else "") + (f"\nLeader's Ld: {ld}" if ld else "")
        return read_roster(text, name, fallback=fallback)
    except Refusal as refusal:
        return kept_for_fixing(refusal, target_of(press), name, text)


def kept_for_fixing(refusal: Refusal, target: str, name: str, text: str) -> Card:
    fix = Button(
        verb=FIX, args=[target], label="Fix it", style="primary", opens_form=True, lasting=True
    )
    return to_mend(refusal, {"name": name, "roster": text}, fix)


def summary(roster: Roster) -> list[str]:
    facts = [
        counted(roster.size, "warrior") if roster.size else "",
        f"Ld {roster.leadership}" if roster.leadership else "",
        f"rating {roster.rating}" if roster.rating else "",
    ]
    return [fact for fact in facts if fact]


def understood(reading: Reading, note: str = "", controls: Sequence[Button] = ()) -> Card:
    roster = reading.roster
    lines = [note, " · ".join(summary(roster)) or "A name alone is enough to play."]
    lines += (f"**{plain(w.name)}** {', '.join(particulars(w))}" for w in roster.warriors)
    if roster.extra_dice:
        lines.append(f"Extra exploration dice: {roster.extra_dice}")
    if reading.passed_over:
        lines.append(
            f"-# Not needed, so left out: {plain(clip('; '.join(reading.passed_over), 400))}"
        )
    return Card(title=plain(roster.name.upper()), lines=[*filter(None, lines)], controls=controls)
