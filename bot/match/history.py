"""The log as one reader may see it: the events addressed to them, never raw actions or dice."""

from collections.abc import Iterator
from typing import Any

from bot.kit.cards import Attachment, Button, Card
from bot.kit.context import Scene
from bot.kit.text import length
from bot.match.seats import HAPPENINGS
from bot.match.sitting import Sitting
from bot.model.match import Line

PAGE = 2_500


async def retell(sitting: Sitting, reader: int) -> list[str]:
    sheet = sitting.sheet
    # A guest's secrets are for the guest, who is handed the phone to see them.
    own = [seat for seat in sheet.seats_of(reader) if not sheet.seats[seat].guest]
    scene = sitting.scene(own[0] if own else None)
    return [text for line in await sitting.log() for text in _retold(sitting, scene, own, line)]


def _retold(sitting: Sitting, scene: Scene[Any], own: list[int], line: Line) -> Iterator[str]:
    presenter = sitting.presenter
    name = "" if line.seat is None else sitting.seat_name(line.seat, scene)
    for happening, wording in HAPPENINGS.items():
        if line.cause == happening:
            yield f"*{wording.format(name)}*"
    events = [
        event
        for event in sitting.game.formats.events.validate_json(line.events)
        if event.audience is None or any(seat in own for seat in event.audience)
    ]
    if not events:
        return
    if line.undone:
        yield f"~~A move by {name}~~ (undone)"
        return
    if not line.same_question:
        yield from ("", f"**Move {line.number}**" if line.number else "**Set-up**")
    if line.cause in ("orders", "absent"):
        yield f"-# Standing orders played for {name}."
    yield from presenter.narrate(scene, events)


async def log_card(sitting: Sitting, reader: int, page: int | None = None) -> Card:
    """With no page, the latest."""
    pages: list[list[str]] = [[]]
    room = PAGE
    for line in await retell(sitting, reader):
        if pages[-1] and (room < length(line) or (not line and room < PAGE // 4)):
            pages.append([])
            room = PAGE
        pages[-1].append(line)
        room -= length(line) + 1
    last = len(pages) - 1
    page = last if page is None else max(0, min(page, last))
    turning = [
        Button(verb="!log", args=[page - 1], label="Earlier", disabled=page == 0, lasting=True),
        Button(verb="!log", args=[page + 1], label="Later", disabled=page == last, lasting=True),
        Button(verb="!log-file", label="As a file", lasting=True),
    ]
    return Card(
        title=f"{sitting.presenter.title.upper()} · LOG",
        lines=["\n".join(pages[page]).strip() or "Nothing has happened yet."],
        footer=f"Page {page + 1} of {last + 1}" if last else "",
        colour=sitting.presenter.colour,
        controls=turning if last else (),
    )


async def log_file(sitting: Sitting, reader: int) -> Card:
    text = "\n".join(await retell(sitting, reader)).strip() + "\n"
    file = Attachment(name=f"{sitting.match.game}-{sitting.match.id}.md", text=text)
    return Card(lines=["The whole log, as far as you may know it."], attachments=[file])
