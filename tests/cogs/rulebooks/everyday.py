"""The everyday questions, asked of the real books. Run it to see the misses and the times."""

import time
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from bot.__main__ import extensions
from cogs.rulebooks.cards import article_card, page_with
from cogs.rulebooks.commands import RuleBooks
from cogs.rulebooks.index import Index
from cogs.rulebooks.markdown import bare


@cache
def real_index():
    loaded = extensions()
    presenters = {p.game.key: p for extension in loaded for p in extension.presenters}
    host = SimpleNamespace(presenters=presenters, extensions=loaded, route=lambda *_: None)
    return Index(RuleBooks(host)._books())


def questions():
    for line in Path(__file__).with_name("questions.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            game = line.strip("[]").replace("none", "")
        elif line and not line.startswith("#"):
            question, answers = line.split(" = ", 1)
            yield game, question, answers.split(" | ")


def first_answer(game, question):
    """The article, and the text of the page that opens."""
    index = real_index()
    for article in index.search(question, playing=game):
        card = article_card(index, article, page_with(index, article, question))
        return article, bare("\n".join([card.title, *card.lines]))
    return None, ""


def misses():
    for game, question, answers in questions():
        article, text = first_answer(game, question)
        own = article and (not game or game in (article.book.games or [game]))
        if not own or not any(answer.lower() in text.lower() for answer in answers):
            yield f"[{game}] {question}: {article.label if article else 'nothing'}"


def slowest_keystroke():
    times = []
    for game, question, _ in questions():
        for end in range(len(question) + 1):
            began = time.thread_time()
            real_index().suggest(question[:end], playing=game)
            times.append(time.thread_time() - began)
    return max(times)


if __name__ == "__main__":
    missed, asked = [*misses()], len([*questions()])
    print(*missed, f"Right first: {asked - len(missed)} of {asked}", sep="\n")
    print(f"Slowest keystroke: {slowest_keystroke() * 1000:.0f} ms of CPU")
