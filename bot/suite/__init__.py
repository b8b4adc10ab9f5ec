"""The checks that every game must pass. Each raises AssertionError, with the fault in words.

`gamewarden check GAME` runs them all, and a game's own tests can call them.
"""

from bot.kit.presenter import AnyPresenter
from bot.suite.random_play import play_at_random
from bot.suite.secrecy import check_secrets
from bot.suite.wording import check_card, check_wording
from rules.core import AnyGame
from rules.core.book import read_book, with_current_tables

__all__ = [
    "check_book",
    "check_card",
    "check_game",
    "check_secrets",
    "check_wording",
    "play_at_random",
]


def check_book(game: AnyGame) -> None:
    book = read_book(game.book)
    assert with_current_tables(book, game) == book, "the rule book's tables are out of date"
    unprinted = [name for name in game.tables() if f"<!-- table: {name} -->" not in book]
    assert not unprinted, f"the rule book does not print {unprinted}"


def check_game(presenter: AnyPresenter, matches: int = 6) -> None:
    check_book(presenter.game)
    check_secrets(presenter.game, range(matches))
    for seed in range(matches):
        play_at_random(presenter.game, seed)
        check_wording(presenter, seed)
