import pytest

from cogs.ruinquest.saved.finding import Known
from cogs.ruinquest.table.sides import read_side
from rules.core import Refusal

NOBODY = Known([], 1)


def figures(text):
    return [member.figure for member in read_side(text, NOBODY).members]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Humakt runelord, 2 initiates", ["Humakti runelord", *["Humakti initiate"] * 2]),
        ("Gashgore, 2 warriors, RF 6", ["Gashgore", *["Broo warrior"] * 2]),
        ("Broo priest, 2 Thunder runes, 3 wounds", ["Broo runepriest"]),
        ("Lunar priest, 2 Skeleton: undead", ["Lunar runepriest", "Skeleton", "Skeleton"]),
        ("Grog: RF 7, troll", ["Grog"]),
    ],
)
def test_a_side_is_read_as_a_player_would_list_it(text, names):
    assert [figure.name for figure in figures(text)] == names


@pytest.mark.parametrize("text", ["2 lunars with bows and shields", "Lunar, bow, 1 archer"])
def test_kit_may_be_in_the_plural(text):
    assert [(f.people, set(f.traits)) for f in figures(text)] == [("Lunars", {"bow", "shield"})] * 2


def test_counted_trolls_are_figures_of_their_own():
    assert ["troll" in f.tags for f in figures("duck, 2 dark trolls")] == [False, True, True]


def test_an_unknown_name_is_told_how_to_name_a_figure():
    with pytest.raises(Refusal, match="takes a colon"):
        figures("Bob the Bold")
