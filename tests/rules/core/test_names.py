import pytest

from rules.core.typed import meant, name_key, suggested

BAND = dict(enumerate(["Ulric’s Hound", "Ulric", "Zoë the Bold", "Old Ulric", "Bjørn"]))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ulric's hound", "Ulric’s Hound"),
        ("  ULRICS   hound.", "Ulric’s Hound"),
        ("ulric`s-hound", "Ulricʼs\u00a0Hound"),
        ("zoe", "Zoe\u0308"),
        ("bjorn", "Bjørn"),
        ("aethelstan", "Æthelstan"),
        ("grossmann", "Großmann"),
        ("ismail", "İsmail"),
        ('hans "the knife"', "Hans „the Knife“"),
        ("grey beard", "𝐆𝐫𝐞𝐲\u200bbeard"),
        ("⚔", "⚔️"),
    ],
)
def test_a_name_is_found_however_it_is_typed(typed, name):
    assert meant(typed, {1: name, 2: "Other"}, partly=False) == [1]


@pytest.mark.parametrize(
    ("one", "other"), [("ガン", "カン"), ("राम", "रोम"), ("???", "!!!"), ("🐺", "🐻")]
)
def test_different_names_stay_different(one, other):
    assert name_key(one) != name_key(other)


def test_the_closest_fit_wins_and_equal_fits_are_all_given():
    assert meant("ulric", BAND) == [1]
    assert meant("ulr", BAND) == [0, 1]
    assert meant("bold zoe", BAND) == [2]
    assert meant("ulr", BAND, partly=False) == meant(" ", BAND) == meant("?", BAND) == []


def test_names_that_differ_by_an_accent_can_each_be_typed():
    twins = {1: "René", 2: "Rene"}
    assert [meant(typed, twins) for typed in ("rené", "RENE", "rène")] == [[1], [2], [1, 2]]


def test_suggestions_put_the_best_first():
    assert suggested("ulric", BAND) == [1, 0, 3]
    assert suggested("", BAND) == [0, 1, 2, 3, 4]
