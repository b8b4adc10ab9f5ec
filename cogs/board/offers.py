"""What a game offers a player besides the order's own menus."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar
from zlib import crc32

from bot.kit.steps.draft import Draft
from rules.core import Model
from rules.core.typed import name_key

ActionT = TypeVar("ActionT", bound=Model)

_ODDS = re.compile(r"(?i),? (?:under |over )?[0-9]+%(?: to \w+| down| risk| booed)?|, .1 favour")


@dataclass(frozen=True)
class Suggestion(Generic[ActionT]):
    label: str
    """With its odds, such as "Charge Snik, 58%". Plain text."""
    action: ActionT
    note: str = ""
    """What the label has no room for, as a plain sentence. It is listed under the question."""


@dataclass(frozen=True)
class Errand(Generic[ActionT]):
    """A builder for something other than the turn's order, such as a standing order."""

    key: str
    """A letter or two that never change. "o" is the order itself."""
    label: str
    build: Callable[[Draft], ActionT]
    lasting: bool = True
    """It may be done at any time, and not only while the question is open."""
    confirm: bool = False
    """It is previewed first, as an order is."""


def fingerprint(action: Model) -> str:
    """Names an offered order in a few characters, however long the order is."""
    return f"{crc32(action.model_dump_json().encode()):x}"


def by_fingerprint(likely: Sequence[Suggestion[ActionT]]) -> dict[str, Suggestion[ActionT]]:
    """Without repeats, which Discord would refuse."""
    found: dict[str, Suggestion[ActionT]] = {}
    for one in likely:
        found.setdefault(fingerprint(one.action), one)
    return found


def named_by(text: str, likely: Sequence[Suggestion[ActionT]]) -> ActionT | None:
    """The order whose label was typed, with or without its odds, or whom it is for."""
    exact = [one for one in likely if name_key(one.label) == name_key(text)]
    wanted = name_key(_ODDS.sub("", text))
    bare = [(one, _ODDS.sub("", one.label)) for one in likely]
    whole = [one for one, label in bare if name_key(label) == wanted]
    deeds = [one for one, label in bare if name_key(label.partition(": ")[2]) == wanted != ""]
    found = exact or whole or (deeds if len(deeds) == 1 else [])
    return found[0].action if found else None
