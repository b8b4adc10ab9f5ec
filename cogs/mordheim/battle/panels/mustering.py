"""Names, rosters and guests, in the lobby and once the battle has begun."""

from typing import Any

from bot.kit.cards import Button, Card, Press
from bot.kit.context import Desk, Enter, Lobby, LobbyReply
from bot.kit.text import plain
from cogs.mordheim.battle.panels.slip import Slip
from cogs.mordheim.battle.words import Names
from cogs.mordheim.rosters import forms
from cogs.mordheim.typed import one_of
from rules.core import Refusal
from rules.mordheim.battle.state import Battle
from rules.mordheim.battle.warbands import Muster
from rules.mordheim.rosters.reading import Reading
from rules.mordheim.rosters.roster import Roster

GUEST = "guest"
LOBBY_BUTTONS = (
    Button(verb="roster_form", label="Name or roster", opens_form=True, new_row=True),
    Button(verb="roster_form", args=[GUEST], label="Add a guest", opens_form=True),
)


def describe(lobby: Lobby[Any, Roster], seat: int) -> str:
    roster, player = lobby.entries[seat], lobby.players[seat]
    phone = [f"on {plain(player.name)}'s phone"] if player.guest else []
    return ", ".join([plain(roster.name), *forms.summary(roster)[:1], *phone])


def require_joined(lobby: Lobby[Any, Roster]) -> None:
    if not lobby.seats:
        raise Refusal("Press Join first.")


def lobby_seat(lobby: Lobby[Any, Roster], typed: str | None) -> int:
    require_joined(lobby)
    own = {seat: lobby.entries[seat].name for seat in lobby.seats}
    return one_of(typed, own, "of your warbands") if typed else lobby.seats[0]


def battle_seat(desk: Desk[Any], typed: str | None) -> int:
    """The warband that a command names, or else its author's own."""
    own, names = desk.seat, Names(desk.scene())
    return one_of(typed, names.labels(names.battle.seating), "warband") if typed else own


def press_in_lobby(lobby: Lobby[Any, Roster], press: Press) -> LobbyReply:
    require_joined(lobby)
    target, own = forms.target_of(press), {str(seat): seat for seat in lobby.seats}
    if press.verb == forms.FIX:
        return forms.form_to_fix(press)
    if not target and len(own) > 1:
        buttons = [_edit_button(seat, lobby.entries[seat].name) for seat in lobby.seats]
        return Card(lines=["Which of your warbands?"], controls=buttons)
    seat = own.get(target) if target else lobby.seats[0]
    if seat is None and target != GUEST:
        raise Refusal("The seats have changed. Press Name or roster again.")
    roster = None if seat is None else lobby.entries[seat]
    if press.verb != forms.SEND:
        return forms.roster_form(GUEST if seat is None else seat, roster)
    read = forms.read_form(press, roster.name if roster else "")
    return read if isinstance(read, Card) else enter(read, seat)


def enter(reading: Reading, seat: int | None) -> Enter:
    note = "" if seat is not None else "Your guest is in, and plays from your phone."
    card = forms.understood(reading, note)
    return Enter(reading.roster, seat, guest=seat is None, then=lambda _: card)


def _edit_button(seat: int, label: str) -> Button:
    return Button(verb="roster_form", args=[seat], label=label, opens_form=True, lasting=True)


def roster(slip: Slip[Battle]) -> None:
    slip.title = "ROSTERS"
    slip.say(
        "With its size and Ld, I call a warband's rout tests. With its warriors, I keep their "
        "experience. The `roster` command fields one saved by `/mordheim warband`."
    )
    slip.add(*(_edit_button(seat, slip.names.label(seat)) for seat in slip.battle.seating))


def roster_form(slip: Slip[Battle]) -> None:
    press, target = slip.press, forms.target_of(slip.press)
    seats = {str(seat): seat for seat in slip.battle.seating}
    if target not in seats:
        raise Refusal("The battle has begun, so no warband can be added. Rosters are under More.")
    seat = seats[target]
    warband = slip.battle.warbands[seat]
    if press.verb == forms.FIX:
        slip.reply = forms.form_to_fix(press)
    elif press.verb != forms.SEND:
        slip.reply = forms.roster_form(seat, warband.roster)
    elif isinstance(read := forms.read_form(press, warband.name), Card):
        slip.reply = read
    else:
        muster, card = Muster(warband=seat, roster=read.roster), forms.understood(read)
        try:
            muster.check(slip.battle)
            slip.play(muster, lambda _: card)
        except Refusal as refusal:
            text = press.fields.get("roster", "")
            slip.reply = forms.kept_for_fixing(refusal, target, read.roster.name, text)
