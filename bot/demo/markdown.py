"""Discord's Markdown as a tree, from which the page builds its nodes. Text never becomes HTML.

Discord's blocks go line by line, unlike CommonMark's, so only what is within a line is left to
markdown-it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

Node = str | dict[str, Any]
"""Text, or a `kind` with its `children` or its particulars."""

_FENCE = re.compile(r"```(?:\w*\n)?(.+?)\n?```\n?", re.DOTALL)
_LINE = re.compile(r"(?P<mark>-# |#{1,3} | *[-*] | *\d{1,3}\. )(?P<rest>.*\S.*)")
_ADDRESS = re.compile(r"(https?://[^\s<>]*[^\s<>.,:;!?)'\"])")
_TAGS = {
    "user": re.compile(r"<@!?(?P<id>\d+)>"),
    "channel": re.compile(r"<#(?P<id>\d+)>"),
    "time": re.compile(r"<t:(?P<at>-?\d{1,12})(?::(?P<style>[tTdDfFsSR]))?>"),
    "command": re.compile(r"</(?P<name>[-\w]+(?: [-\w]+){0,2}):\d+>"),
    "spoiler": re.compile(r"\|\|(?P<hidden>(?:\\.|[^\\])+?)\|\|"),
}
_SPANS = {"**": "bold", "__": "underline", "*": "italic", "_": "italic", "~~": "struck"}


def _tag(state: StateInline, silent: bool) -> bool:
    for kind, pattern in _TAGS.items():
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push("tag", "", 0).meta = {"kind": kind, **found.groupdict()}
            state.pos = found.end()
            return True
    return False


_PARSER = MarkdownIt("zero").enable(
    ["escape", "backticks", "emphasis", "strikethrough", "link", "autolink"]
)
# Joined to its neighbours, an escaped colon would make an address again.
_PARSER.disable("text_join")
_PARSER.inline.add_terminator_char("|")
_PARSER.inline.ruler.before("autolink", "tag", _tag)


@lru_cache(maxsize=4096)
def parse(text: str) -> list[Node]:
    nodes: list[Node] = []
    for number, part in enumerate(_FENCE.split(text)):
        if number % 2:
            nodes.append({"kind": "listing", "children": [part]})
        elif part:
            nodes += _blocks(part.removesuffix("\n").split("\n"))
    return nodes


def _blocks(lines: list[str]) -> Iterator[Node]:
    for quoted, run in groupby(lines, lambda line: line.startswith("> ")):
        if quoted:
            yield {"kind": "quote", "children": [_line(line[2:]) for line in run]}
        else:
            yield from map(_line, run)


def _line(line: str) -> Node:
    found = _LINE.fullmatch(line)
    if not found:
        return {"kind": "line", "children": _inline(line)}
    mark, children = found["mark"].strip(), _inline(found["rest"])
    if mark == "-#":
        return {"kind": "small", "children": children}
    if mark[0] == "#":
        return {"kind": "heading", "level": len(mark), "children": children}
    return {"kind": "item", "mark": mark if mark[0].isdigit() else "•", "children": children}


def _inline(text: str) -> list[Node]:
    open_spans: list[list[Node]] = [[]]
    for token in _PARSER.parseInline(text)[0].children or ():
        if token.nesting > 0:
            children: list[Node] = []
            open_spans[-1].append(_span(token) | {"children": children})
            open_spans.append(children)
        elif token.nesting < 0:
            open_spans.pop()
        else:
            open_spans[-1] += _leaves(token)
    return open_spans[0]


def _span(token: Token) -> dict[str, Any]:
    if token.type != "link_open":
        return {"kind": _SPANS[token.markup]}
    address = str(token.attrs["href"])
    return {"kind": "link", "to": address} if _ADDRESS.match(address) else {"kind": "span"}


def _leaves(token: Token) -> list[Node]:
    if token.type == "code_inline":
        return [{"kind": "code", "children": [token.content]}]
    if token.meta.get("kind") == "spoiler":
        return [{"kind": "spoiler", "children": _inline(token.meta["hidden"])}]
    if token.type == "tag":
        return [token.meta]
    return [
        {"kind": "link", "to": part, "children": [part]} if number % 2 else part
        for number, part in enumerate(_ADDRESS.split(token.content))
        if part
    ]
