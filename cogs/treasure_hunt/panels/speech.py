"""Say… and /hunt say: a hero's line of speech."""

from bot.kit.cards import Blank, Form, Option, Pick, Press
from bot.kit.context import Desk, Play
from bot.kit.text import tidy
from rules.core import Refusal
from rules.core.typed import meant
from rules.treasure_hunt.actions import SAY_LIMIT, Say
from rules.treasure_hunt.state import View

_QUOTES = ('""', "“”", "„“", "«»", "‘’")


def form(desk: Desk[View], _: Press) -> Form:
    voices = _voices(desk)
    first = next(iter(voices))
    blanks = [
        Blank(name="line", label="The line", hint="I vote for the quiet one.", limit=SAY_LIMIT)
    ]
    if len(voices) == 1:
        return Form(title=f"{voices[first]} says…", verb="said", blanks=blanks, lasting=True)
    options = [
        Option(label=name, value=str(seat), chosen=seat == first) for seat, name in voices.items()
    ]
    blanks.append(Pick(name="hero", label="Who speaks", options=options))
    return Form(title="A hero says…", verb="said", blanks=blanks, lasting=True)


def sent_in(desk: Desk[View], press: Press) -> Play:
    voices, picked = _voices(desk), press.fields.get("hero", "")
    seat = int(picked) if picked.isdecimal() else next(iter(voices))
    return _spoken(seat, press.fields.get("line", ""))


def typed(desk: Desk[View], line: str, hero: str | None) -> Play:
    voices = _voices(desk)
    seats = meant(hero, voices) if hero else list(voices)[:1]
    if len(seats) != 1:
        raise Refusal(f"Say who speaks: {' or '.join(voices.values())}. Your line was: {line}")
    return _spoken(seats[0], line)


def _voices(desk: Desk[View]) -> dict[int, str]:
    """This person's heroes, the living first."""
    desk.require_seat()
    heroes = sorted((desk.view().heroes[seat] for seat in desk.seats), key=lambda hero: not hero.hp)
    return {hero.seat: hero.name for hero in heroes}


def _spoken(seat: int, line: str) -> Play:
    text = tidy(line)
    if (
        len(text) > 1
        and text[0] + text[-1] in _QUOTES
        and not set(text[1:-1]) & {text[0], text[-1]}
    ):
        text = text[1:-1].strip()
    if not 0 < len(text) <= SAY_LIMIT:
        raise Refusal(
            f"A line is 1 to {SAY_LIMIT} characters long." + f" Yours was: {text}" * bool(text)
        )
    return Play([(seat, Say(text=text))])
