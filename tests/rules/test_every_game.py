"""One suite for every game that the bot lists."""

import pytest

from bot.__main__ import extensions
from rules.core.book import read_book, with_current_tables
from tests.support.random_play import play_at_random
from tests.support.wording import check_wording

PRESENTERS = {p.game.key: p for extension in extensions() for p in extension.presenters}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("key", PRESENTERS)
def test_random_play_ends_saves_refuses_cleanly_and_repeats(key, seed):
    game = PRESENTERS[key].game
    assert game.outcome(play_at_random(game, seed)) is not None


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("key", PRESENTERS)
def test_the_fullest_matches_fit_discord_and_awkward_names_stay_plain(key, seed):
    assert check_wording(PRESENTERS[key], seed) > 0


@pytest.mark.parametrize("key", PRESENTERS)
def test_the_rule_book_prints_the_tables_that_the_rules_use(key):
    game = PRESENTERS[key].game
    book = read_book(game.book)
    assert with_current_tables(book, game) == book, "run `make books`"
    assert [name for name in game.tables() if f"<!-- table: {name} -->" not in book] == []
