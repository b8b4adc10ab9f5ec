"""`make books`: refills the tables in each rule book from the rules' own data."""

from importlib.resources import files
from pathlib import Path

from bot.__main__ import extensions
from rules.core.book import read_book, with_current_tables

GAMES = [presenter.game for extension in extensions() for presenter in extension.presenters]

if __name__ == "__main__":
    for game in GAMES:
        book = Path(str(files(game.book) / "rulebook.md"))
        book.write_text(with_current_tables(read_book(game.book), game), encoding="utf-8")
