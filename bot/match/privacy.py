"""What a match holds about one person: handing it over, and forgetting it."""

import json
from dataclasses import replace
from itertools import count
from typing import Any

from pydantic import TypeAdapter

from bot.match import seats
from bot.match.sitting import Sitting
from bot.model.match import NOBODY, Story

SHORTEST_PART = 3


async def stored_about(sitting: Sitting, user: int) -> dict[str, Any]:
    match, sheet = sitting.match, sitting.sheet
    held = sorted({*sheet.seats_of(user), *(seat for who, seat in sheet.holders if who == user)})
    # A seat that has changed hands may since have made secret moves for someone else.
    readable = sheet.seats_of(user) if match.live else held
    return {
        "match": str(match.id),
        "game": match.game,
        "channel": match.link,
        "status": match.status,
        "organiser": sheet.organiser == user,
        "seats": held,
        "names": sorted({sheet.seats[seat].name for seat in sheet.seats_of(user)}),
        "typed": [text for text, typist in sheet.typed.items() if typist == user],
        "moves": [
            {"number": line.number, "at": line.at, "action": json.loads(line.action)}
            for line in await sitting.log()
            if line.action and line.cause == "player" and line.seat in readable
        ],
    }


async def forget(sitting: Sitting, user: int) -> None:
    """Vacates the user's seats and replaces what they typed. No die depends on either."""
    sheet, formats = sitting.sheet, sitting.game.formats
    theirs = [text for text, typist in sheet.typed.items() if typist == user and text]
    stand_ins: dict[str, str] = {}
    unused = (name for number in count(1) if (name := f"Anon {number}") not in sheet.typed)

    def retell(text: str) -> str:
        # A game may cut a name out of a longer text, such as a pasted list.
        part = len(text) >= SHORTEST_PART and any(text in whole for whole in theirs)
        if text not in theirs and (text in sheet.typed or not part):
            return text
        if text not in stand_ins:
            stand_ins[text] = next(unused)
        return stand_ins[text]

    def rewritten(adapter: TypeAdapter[Any], stored: str) -> str:
        return adapter.dump_json(adapter.validate_json(stored, context=retell)).decode()

    seats.vacate(sitting, user)
    sheet.options = json.loads(rewritten(formats.options, json.dumps(sheet.options)))
    for seat in sheet.seats:
        if seat.entry is not None:
            seat.entry = json.loads(rewritten(formats.entry, json.dumps(seat.entry)))
    if sitting.match.state is not None:
        sitting.state = formats.state.validate_json(sitting.match.state, context=retell)
        if outcome := sitting.game.outcome(sitting.state):
            sheet.outcome = outcome.model_dump(mode="json")
        sheet.story = Story(title=sitting.presenter.headline(sitting.scene(), ()))
    for line in await sitting.matches.log(sitting.match.id, with_states=True):
        by_a_seat = line.action is not None and line.seat is not None
        sitting.change.amended.append(
            replace(
                line,
                action=rewritten(formats.action, str(line.action)) if by_a_seat else line.action,
                events=rewritten(formats.events, line.events),
                before=line.before and rewritten(formats.state, line.before),
            )
        )

    sheet.typed = {text: typist for text, typist in sheet.typed.items() if typist != user}
    sheet.typed |= dict.fromkeys(stand_ins.values(), NOBODY)
    sheet.holders = [(who, seat) for who, seat in sheet.holders if who != user]
    sheet.offers = {seat: offer for seat, offer in sheet.offers.items() if offer.newcomer != user}
    sheet.petitions = {}
    sheet.last_clicks.pop(user, None)
    sheet.reminders.pop(user, None)
    sitting.change.forgotten = user
