"""Stepping away from a seat, and coming back to it."""

from bot.kit.cards import Button, Card
from bot.kit.text import listed
from bot.match import ending, moves
from bot.match.sitting import Caller, Sitting
from bot.model.match import FORMER_PLAYER, NOBODY, Control, Happening

TAKE_BACK = Button(verb="!resume", label="Take it back", lasting=True)

HAPPENINGS: dict[Happening, str] = {
    "deadline": "Time is up for {}: standing orders play on.",
    "skipped": "The others agreed to skip {}: standing orders play on.",
    "left": "Standing orders take over for {}.",
    "back": "Welcome back, {}.",
    "replaced": "The seat of {} changes hands.",
    "undo": "↩ A move by {} is taken back.",
    "paused": "The match is paused.",
    "ended": "The match is ended early.",
}


def hand_to(sitting: Sitting, seats: list[int], control: Control, why: Happening) -> None:
    seats = [seat for seat in seats if sitting.sheet.seats[seat].control != control]
    for seat in seats:
        sitting.sheet.seats[seat].control = control
        sitting.write_line(why, seat)
    if seats:
        names = listed(sitting.seat_name(seat) for seat in seats)
        sitting.said.append(f"*{HAPPENINGS[why].format(names)}*")
        sitting.ticking = True


def welcome(sitting: Sitting, caller: Caller, *, insisting: bool = False) -> None:
    """Any press ends an absence. Seats handed over on purpose come back only if `insisting`."""
    sheet = sitting.sheet
    if sitting.match.status not in ("running", "paused"):
        return
    held = sheet.seats_of(caller.id)
    returning = [seat for seat in held if insisting or sheet.seats[seat].control == "absent"]
    hand_to(sitting, returning, "player", "back")
    for seat in held:
        offer = sheet.offers.get(seat)
        if offer and offer.by not in (None, caller.id) and (seat in returning or offer.for_silence):
            del sheet.offers[seat]
            sitting.changed = True
    if sitting.match.status == "paused" and caller.id in sheet.users():
        sitting.match.status = "running"
        sitting.ask_again(timing=True)


def rejoin(sitting: Sitting, caller: Caller) -> None:
    """Someone who has left altogether, and then plays, is back."""
    welcome(sitting, caller, insisting=caller.id not in sitting.sheet.users())


def leave(sitting: Sitting, caller: Caller) -> Card:
    sitting.require_live()
    held = sitting.seats_of(caller)
    if sitting.match.status == "lobby":
        vacate(sitting, caller.id)
        return Card(lines=["You have left the lobby."])
    if not sitting.game.at_table:
        hand_to(sitting, held, "orders", "left")
        if sitting.sheet.users():
            note = "Standing orders play for you now."
        else:
            note = "Nobody else is playing, so the match is paused until you are back."
            sitting.said = []
        return Card(
            lines=[f"{note} /match replace gives the seat to someone else."], controls=[TAKE_BACK]
        )
    own = [seat for seat in held if not sitting.sheet.seats[seat].guest]
    farewells = [(seat, sitting.game.leaving(sitting.view(seat))) for seat in own]
    moves.play_all(sitting, [(seat, action) for seat, action in farewells if action is not None])
    for seat in own:
        sitting.sheet.seats[seat].control = "orders"
    sitting.changed = True
    return Card(lines=["You have left the table. The others can still report for your guests."])


def vacate(sitting: Sitting, user: int) -> None:
    """Takes the user out of every seat, and the organiser's part passes on."""
    sheet = sitting.sheet
    if sitting.match.status == "lobby":
        sheet.seats = [seat for seat in sheet.seats if seat.user != user]
        if not sheet.users():
            ending.end_early(sitting, "Everyone has left the lobby.")
    for number in sheet.seats_of(user):
        seat = sheet.seats[number]
        seat.user, seat.name, seat.control = None, FORMER_PLAYER, "orders"
    pass_on_the_organising(sitting)
    sitting.reseat()
    if sitting.match.live and all(seat.user is None for seat in sheet.seats):
        ending.end_early(sitting, "Its last player has gone, so this channel is free.")


def pass_on_the_organising(sitting: Sitting) -> None:
    sheet = sitting.sheet
    if not sheet.seats_of(sheet.organiser):
        sheet.organiser = next(iter(sheet.users()), NOBODY)
