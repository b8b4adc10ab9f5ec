from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.kit.address import Spot, custom_id, read_click
from bot.kit.text import clip, length, listed, percent, plain, tidy

MARKDOWN = MarkdownIt("commonmark").enable("strikethrough")


@given(st.text(alphabet="\\*_~|`[]()<>#-+.:@/!1 ax\n", min_size=1, max_size=20))
def test_plain_text_reads_as_it_was_typed_wherever_it_stands(typed):
    for line in (plain(typed), f"- {plain(typed)} x"):
        for token in MARKDOWN.parse(line):
            assert {child.type for child in token.children or ()} <= {"text"}
    shown = [t.children[0].content for t in MARKDOWN.parse(plain(typed)) if t.children]
    assert "".join(shown).replace("\u200b", "") == tidy(typed)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@123>", "\\<@\u200b123\\>"),
        ("<t:1:R>", "\\<t\\:1:R\\>"),
        ("||x||", "\\|\\|x\\|\\|"),
        ("-# small", "\\-\\# small"),
        ("http://b.c", "http\\://b.c"),
        ("a\u202eb\n# c", "ab \\# c"),
        ("שלום", "\u2068שלום\u2069"),
        ("Zoë 👩‍🚀", "Zoë 👩‍🚀"),
    ],
)
def test_discords_own_markup_is_disarmed_too(typed, shown):
    assert plain(typed) == shown


@given(st.text(alphabet="a🐉"), st.integers(1, 9))
def test_clipping_counts_as_discord_may_and_splits_no_emoji(text, limit):
    clipped = clip(text, limit)
    assert length(clipped) <= limit
    assert text.startswith(clipped.removesuffix("…"))


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (0.001, "under 1%"), (Fraction(1, 8), "13%"), (0.999, "over 99%"), (1, "100%")],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, shown):
    assert percent(chance) == shown


def test_lists_read_as_prose():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


@given(st.lists(st.text(alphabet="a|%7C25:", max_size=6), max_size=3))
def test_any_arguments_survive_a_custom_id(args):
    spot = Spot(match=1, question=2, revision=3)
    click = read_click({"custom_id": custom_id(spot, "l", "go", args)})
    assert (click.address, click.press.args, click.lasting) == (spot, args, True)


def test_posted_custom_ids_keep_their_meaning():
    click = read_click({"custom_id": "m|12|3|45|f|name|1|a%7Cb"})
    assert click.address == Spot(match=12, question=3, revision=45)
    assert (click.press.verb, click.press.args, click.opens_form) == ("name", ["1", "a|b"], True)
    assert read_click({"custom_id": "r|help||topic"}).address == "help"
    assert read_click({"custom_id": "m|x|1|1||go"}) is None
