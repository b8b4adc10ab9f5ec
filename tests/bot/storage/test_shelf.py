import pytest

from bot.storage.shelf import LARGEST, MOST_OF_A_KIND, Kind, Shelf
from rules.core import Model, Refusal


class Note(Model):
    text: str = ""


NOTES = Kind("note", "note", Note)


@pytest.fixture
def shelf(database):
    return Shelf(database)


async def test_a_name_in_any_case_or_spacing_is_the_same_thing(shelf):
    first = await shelf.save(NOTES, 1, "Zoë  Ash", Note(text="old"))
    assert await shelf.save(NOTES, 1, " ZOË ash", Note(text="new")) == first
    assert (await shelf.find(NOTES, 1, None, "zoë ash")).thing.text == "new"


async def test_others_reach_a_thing_only_where_it_is_shared_and_never_change_it(shelf):
    saved = await shelf.save(NOTES, 1, "mine", Note())
    assert await shelf.find(NOTES, 2, 77, saved) is None
    await shelf.share(NOTES, 1, saved, 77)
    assert await shelf.find(NOTES, 2, 77, saved)
    assert await shelf.find(NOTES, 2, 78, saved) is None
    assert not await shelf.delete(NOTES, 2, saved)
    assert await shelf.save(NOTES, 2, "mine", Note(text="theirs"), over=saved) != saved


async def test_the_caps_are_stated_and_leave_room_to_edit(shelf):
    with pytest.raises(Refusal, match="too large"):
        await shelf.save(NOTES, 1, "big", Note(text="x" * LARGEST))
    for number in range(MOST_OF_A_KIND):
        await shelf.save(NOTES, 1, f"note {number}", Note())
    with pytest.raises(Refusal, match=f"You can save {MOST_OF_A_KIND}"):
        await shelf.save(NOTES, 1, "one more", Note())
    assert await shelf.save(NOTES, 1, "note 0", Note(text="edited"))
    assert await shelf.save(NOTES, 2, "someone else's", Note())


async def test_a_name_is_found_whatever_its_quotes_or_accents_and_an_exact_one_first(shelf):
    hound = await shelf.save(NOTES, 1, "Ulric’s Hound", Note())
    twins = [await shelf.save(NOTES, 1, name, Note()) for name in ("René", "Rene")]
    assert (await shelf.find(NOTES, 1, None, "ulric's hound")).id == hound
    assert [(await shelf.find(NOTES, 1, None, name)).id for name in ("rené", "rene")] == twins
    assert await shelf.find(NOTES, 1, None, "ulric") is None
    assert await shelf.find(NOTES, 2, None, "ulric's hound") is None
