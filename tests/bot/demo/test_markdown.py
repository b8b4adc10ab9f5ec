import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.demo.markdown import parse
from bot.kit.text import plain, tidy


def written(nodes):
    """A tree in short, such as line(bold(4)/1)."""
    return "".join(
        node if isinstance(node, str) else f"{node['kind']}({_particulars(node)})" for node in nodes
    )


def _particulars(node):
    facts = [str(fact) for name, fact in node.items() if name not in ("kind", "children") and fact]
    return " ".join(filter(None, [*facts, written(node.get("children", []))]))


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("**4**/1 *a* __b__ ~~c~~", "line(bold(4)/1 italic(a) underline(b) struck(c))"),
        ("a\n\n-# b", "line(a)line()small(b)"),
        ("> a\n> -# b\nc", "quote(line(a)small(b))line(c)"),
        ("## Title\n- a\n2. b", "heading(2 Title)item(• a)item(2. b)"),
        ("`**a** <@1>`", "line(code(**a** <@1>))"),
        ("a\n```py\n-# *b*\n```\nc", "line(a)listing(-# *b*)line(c)"),
        (
            "<@1> <#2> <t:3:R> </hunt pack:4>",
            "line(user(1) channel(2) time(3 R) command(hunt pack))",
        ),
        ("a ||**b**|| c", "line(a spoiler(bold(b)) c)"),
        ("[a](https://b.test/c)", "line(link(https://b.test/c a))"),
        ("See https://b.test.", "line(See link(https://b.test https://b.test).)"),
        ("[a](file:b) [c](steam:d)", "line([a](file:b) span(c))"),
        ("<b>a</b> &amp;", "line(<b>a</b> &amp;)"),
        ("", ""),
    ],
)
def test_discords_markdown_becomes_a_tree(text, tree):
    assert written(parse(text)) == tree


PIECES = [*"*_~|`\\[]()<>#-+ a1.:", "<@1>", "<t:1:R>", "https://a.test", "```", "-# ", "&lt;"]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip))
def test_players_text_stays_text(typed):
    (line,) = parse(plain(typed))
    assert line["kind"] == "line"
    assert "".join(line["children"]).replace("\u200b", "") == tidy(typed)
