"""A warband's history, and taking a change back."""

from bot import clock
from bot.kit.cards import Button, Card, Menu, Option
from bot.kit.text import clip, length, plain
from cogs.mordheim.campaign import chronicle
from cogs.mordheim.campaign.panels.town import back, card_of
from cogs.mordheim.campaign.shelved import Kept
from rules.mordheim.campaign import history
from rules.mordheim.campaign.books import Entry, KeptRoster

PAGE_ROOM = 1200


def _entry(entry: Entry, kept: KeptRoster) -> list[str]:
    heading, date = plain(chronicle.heading(entry, kept.books)), clock.shown(entry.at, "d")
    if entry.taken_back:
        return [f"~~{heading}~~ {date}, taken back"]
    number = kept.books.number_of(entry.battle) if entry.business == "battle" else None
    changes = (f"-# {plain(change)}" for change in chronicle.changes(entry, kept.books))
    return [f"**{f'Battle {number}: ' if number else ''}{heading}** {date}", *changes]


def _pages(kept: KeptRoster) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    for lines in (_entry(entry, kept) for entry in reversed(kept.books.history)):
        if pages[-1] and length("".join(pages[-1] + lines)) > PAGE_ROOM:
            pages.append([])
        pages[-1] += lines
    return pages


def history_card(saved: Kept, page: int) -> Card:
    kept, pages = saved.thing, _pages(saved.thing)
    page = min(page, len(pages) - 1)
    options = [
        Option(
            label=chronicle.heading(entry, kept.books),
            value=str(entry.number),
            description=clip("; ".join(chronicle.changes(entry, kept.books)), 100),
        )
        for entry in history.retractable(kept.books)[:50]
    ]
    turns = {"Newer": page - 1, "Older": page + 1}
    full = page == len(pages) - 1 and len(kept.books.history) == history.MOST_ENTRIES
    cut = [f"-# The history holds the latest {history.MOST_ENTRIES} changes."] * full
    return card_of(
        saved,
        [*pages[page], *cut] or ["Nothing has happened to this warband yet."],
        Menu(verb="undo", args=[saved.id], placeholder="Take one back…", options=options),
        *(
            Button(verb="history", args=[saved.id, n], label=label)
            for label, n in turns.items()
            if 0 <= n < len(pages)
        ),
        Button(verb="look", args=[saved.id], label="Battles and the fallen"),
        back(saved),
        about="HISTORY",
    )


def take_back_card(saved: Kept, number: int) -> Card:
    history.take_back(saved.thing, number)
    entry = next(each for each in saved.thing.books.history if each.number == number)
    stands = ["Its choices are taken back with it. Its dice stand, if you apply it again."]
    return card_of(
        saved,
        ["Take this back?", *_entry(entry, saved.thing), *stands * (entry.business == "battle")],
        Button(verb="undone", args=[saved.id, number], label="Take it back", style="danger"),
        Button(verb="town", args=[saved.id], label="Keep it"),
    )
