"""An article as a message: one page of it, whose game it is, and where to go next."""

import re
from collections.abc import Sequence

from bot.kit.cards import Button, Card, Menu, Option
from bot.kit.text import clip, length
from cogs.rulebooks import layout
from cogs.rulebooks.books import Article
from cogs.rulebooks.entries import RULING
from cogs.rulebooks.index import Index
from cogs.rulebooks.ranking import closeness
from cogs.rulebooks.words import keys

OUR_RULING = "⚖️ **Our ruling**, not the author's own words:"
MARKED = "Numbers such as {} mark our own rulings."
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_MOST_OPTIONS = 25


def article_card(
    index: Index, article: Article, page: int = 0, others: Sequence[Article] = ()
) -> Card:
    """`others` are further matches for the query."""
    pages = pages_of(index, article)
    page = min(max(page, 0), len(pages) - 1)
    cited = RULING.search("\n".join(pages[page]))
    footer = [
        f"Page {page + 1} of {len(pages)}." if len(pages) > 1 else "",
        MARKED.format(cited[0]) if cited and cited[0] in index.rulings else "",
        f"Source: {article.entry.source}." if article.entry.source else "",
        article.credit,
    ]
    controls: list[Button | Menu] = []
    if len(pages) > 1:
        controls += [
            Button(label=label, verb="page", args=[article.key, to], disabled=to == page)
            for label, to in (("Back", max(page - 1, 0)), ("Next", min(page + 1, len(pages) - 1)))
        ]
    controls.append(Button(label="Show everyone", verb="share", args=[article.key, page]))
    if others:
        controls.append(_menu("Other matches…", others))
    controls.append(_menu("See also…", [*index.related(article), *index.cited_by(article)]))
    return Card(
        title=clip(article.entry.name, 100),
        lines=[layout.aside(article.where), *pages[page]],
        footer="\n".join(filter(None, footer)),
        colour=article.book.colour,
        controls=controls,
    )


def shared_card(index: Index, article: Article, page: int) -> Card:
    """One page for the whole channel. Each reader goes on from it in private."""
    more = Button(label="Read on", verb="page", args=[article.key, page])
    return article_card(index, article, page).model_copy(update={"controls": [more]})


def pages_of(index: Index, article: Article) -> list[list[str]]:
    entry = article.entry
    if entry.code:
        return layout.pages([OUR_RULING, *entry.lines])
    rulings = [
        f"⚖️ **Our ruling** {ruling.entry.name}: {ruling.entry.lines[0]}"
        for ruling in index.cited_by(article)
        if entry.is_brief
    ]
    lines = list(entry.lines)
    for more in (entry.beside, rulings):
        longer = layout.spaced([lines, more])
        lines = longer if length("\n".join(longer)) <= layout.PAGE else lines
    return layout.pages(lines)


def page_with(index: Index, article: Article, query: str) -> int:
    """The page to open at: the first, unless the article was found by words further on."""
    named = set(keys(article.label))
    sought = [word for word in index.ranking.sought(query) if not word.among(named)]
    hits = [
        closeness(sought, keys(" ".join(page)))
        + closeness(sought, keys(" ".join(_BOLD.findall(" ".join(page)))))
        + max((closeness(sought, keys(line)) for line in page), default=0)
        for page in pages_of(index, article)
    ]
    return hits.index(max(hits))


def _menu(placeholder: str, found: Sequence[Article]) -> Menu:
    options = [
        Option(label=article.entry.name, value=article.key, description=article.where)
        for article in list(dict.fromkeys(found))[:_MOST_OPTIONS]
    ]
    return Menu(placeholder=placeholder, verb="open", options=options)
