"""Things that outlive a match, and the one way in which a match's end changes them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from bot.kit.cards import Card
from bot.kit.context import Scene
from rules.core import Model, Outcome

ThingT = TypeVar("ThingT", bound=Model)
ViewT = TypeVar("ViewT")

LARGEST = 32_000


@dataclass(frozen=True)
class Kind(Generic[ThingT]):
    key: str
    """Stored with each thing, so it never changes."""
    noun: str
    model: type[ThingT]
    largest: int = LARGEST
    """Characters of JSON."""


@dataclass(frozen=True)
class Saved(Generic[ThingT]):
    id: int
    """At most 12 digits, to ride in a custom id or an autocomplete value."""
    owner: int
    """A user, or else the server or channel whose people hold it together."""
    name: str
    shared_with: int | None
    thing: ThingT


@dataclass(frozen=True)
class Ending(Generic[ViewT]):
    """A match that has just ended, after it had begun."""

    match: int
    guild: int
    channel: int
    at: int
    options: Any
    scene: Scene[ViewT]
    """As an onlooker sees it."""
    users: Sequence[int | None]
    """Who holds each seat."""
    outcome: Outcome | None
    """None if it was ended early."""
    typists: Mapping[str, int] = field(default_factory=dict)
    """Who typed each piece of players' text, for saved things that copy it."""


@dataclass(frozen=True)
class Settled(Generic[ThingT]):
    thing: ThingT | None
    """None leaves what is saved as it is."""
    cards: Sequence[Card] = ()
    """Posted after the chronicle."""
    route: str = ""
    """Where presses on those cards go, if not to the match."""


@dataclass(frozen=True)
class Settlement(Generic[ThingT]):
    """A change to a saved thing, made exactly once, in the transaction that ends the match."""

    kind: Kind[ThingT]
    owner: int
    name: str
    settle: Callable[[Saved[ThingT] | None], Settled[ThingT]]
    """Gets the thing of that name, if there is one. It is pure, since it may be run again."""
