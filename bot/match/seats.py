"""Who plays a seat: stepping away, coming back, and handing it on."""

from bot.kit.cards import Button, Card
from bot.kit.text import listed, plain
from bot.match import ending, moves
from bot.match.sitting import Caller, Sitting
from bot.model.match import NOBODY, Control, Happening, Offer
from rules.core import Refusal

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
    if sitting.match.status == "paused" and caller.id in sheet.users():
        sitting.match.status = "running"
        sitting.ask_again(timing=True)


def leave(sitting: Sitting, caller: Caller) -> Card:
    sitting.require_live()
    held = sitting.seats_of(caller)
    if sitting.match.status == "lobby":
        vacate(sitting, caller.id)
        return Card(lines=["You have left the lobby."])
    if not sitting.game.at_table:
        hand_to(sitting, held, "orders", "left")
        note = "Standing orders play for you now. /match replace gives the seat to someone else."
        return Card(lines=[note], controls=[TAKE_BACK])
    own = [seat for seat in held if not sitting.sheet.seats[seat].guest]
    farewells = [(seat, sitting.game.leaving(sitting.view(seat))) for seat in own]
    moves.play_all(sitting, [(seat, action) for seat, action in farewells if action is not None])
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
        seat.user, seat.name, seat.control = None, "A former player", "orders"
    _pass_on_the_organising(sitting)
    sitting.reseat()


def _pass_on_the_organising(sitting: Sitting) -> None:
    sheet = sitting.sheet
    if not sheet.seats_of(sheet.organiser):
        sheet.organiser = next(iter(sheet.users()), NOBODY)


def replace(
    sitting: Sitting, caller: Caller, seat: int | None, newcomer: int | None, *, computer: bool
) -> None:
    """Gives a seat to the computer, or offers it to one newcomer or to anyone."""
    sitting.require_play()
    sheet = sitting.sheet
    seat = sitting.desk(caller.id).seat if seat is None else seat
    if seat not in range(len(sheet.seats)):
        raise Refusal("There is no such seat. Pick one from the list that the command shows.")
    holder = sheet.seats[seat]
    unattended = not holder.present and (sheet.seats_of(caller.id) or not sheet.users())
    if not (caller.id in (holder.user, sheet.organiser) or caller.moderator or unattended):
        raise Refusal(f"{holder.name} is still playing. They, or the organiser, can hand it on.")
    if computer:
        if sitting.game.at_table:
            raise Refusal("The computer cannot move miniatures. Offer the seat to a person.")
        sheet.computers = True
        _seat(sitting, seat, None, "Computer")
        return
    if newcomer is not None:
        _require_eligible(sitting, newcomer, seat)
    sheet.offers[seat] = Offer(id=sitting.match.revision, newcomer=newcomer)
    accept = Button(
        verb="!accept",
        args=[seat, sitting.match.revision],
        label="Take the seat",
        style="primary",
        lasting=True,
    )
    card = Card(
        title="A SEAT IS FREE",
        lines=[f"{plain(caller.name)} offers the seat of **{sitting.seat_name(seat)}**."],
        controls=[accept],
    )
    invited = [newcomer] if newcomer else []
    sitting.send("post", card, call=f"<@{newcomer}>" if newcomer else "", pings=invited)


async def accept(sitting: Sitting, caller: Caller, seat: int, offer_id: int) -> Card:
    sitting.require_play()
    offer = sitting.sheet.offers.get(seat)
    if offer is None or offer.id != offer_id:
        raise Refusal("That offer is no longer open.")
    if offer.newcomer not in (None, caller.id):
        raise Refusal("That seat was offered to someone else.")
    _require_eligible(sitting, caller.id, seat)
    _seat(sitting, seat, caller.id, caller.name)
    welcome(sitting, caller)
    kept = [line for line in await sitting.log() if not line.undone]
    events = [e for line in kept for e in sitting.game.formats.events.validate_json(line.events)]
    moves.tell_secrets(sitting, seat, events)
    return Card(title="THE SEAT IS TAKEN", lines=[f"{plain(caller.name)} has joined the match."])


def _require_eligible(sitting: Sitting, user: int, seat: int) -> None:
    sheet = sitting.sheet
    if sheet.seats[seat].user == user:
        raise Refusal("That player already has this seat.")
    if sitting.game.has_secrets and any(u == user and s != seat for u, s in sheet.holders):
        raise Refusal("This game has secrets, so nobody who has held one seat can take another.")
    if sheet.seats_of(user) and not sitting.presenter.extra_seat:
        raise Refusal("In this game each player has one seat, and that player has one already.")


def _seat(sitting: Sitting, number: int, user: int | None, name: str) -> None:
    sheet = sitting.sheet
    sitting.said.append(f"*{plain(name)} takes the seat of {sitting.seat_name(number)}.*")
    seat = sheet.seats[number]
    seat.user, seat.name, seat.guest = user, name, False
    seat.control = "computer" if user is None else "player"
    if user is not None:
        sheet.holders.append((user, number))
        sheet.typed.setdefault(name, user)
    sheet.offers.pop(number, None)
    _pass_on_the_organising(sitting)
    sitting.write_line("replaced", number)
    sitting.reseat()
    if user is not None and number in sheet.waiting:
        sitting.ask_again(timing=True)
