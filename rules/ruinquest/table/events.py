"""What happened at the table: the skirmish's events, and those that only a table has."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core import Event, PlayerText
from rules.ruinquest.figures.figure import Figure
from rules.ruinquest.skirmish.events import Happening
from rules.ruinquest.table.actions import Condition, Terms


class Remarked(Event):
    kind: Literal["remarked"] = "remarked"
    words: PlayerText


class Forgone(Event):
    """The rest of an attack found nobody in reach."""

    kind: Literal["forgone"] = "forgone"
    figure: int


class Reinforced(Event):
    kind: Literal["reinforced"] = "reinforced"
    side: int
    figures: tuple[int, ...]


class Corrected(Event):
    kind: Literal["corrected"] = "corrected"
    seat: int
    figure: int
    before: Condition
    after: Condition


class Rewritten(Event):
    kind: Literal["rewritten"] = "rewritten"
    seat: int
    figure: int
    profile: Figure


class TermsSet(Event):
    kind: Literal["terms_set"] = "terms_set"
    seat: int
    before: Terms
    after: Terms


class Finished(Event):
    kind: Literal["finished"] = "finished"
    victor: int | None


TableEvent = Remarked | Forgone | Reinforced | Corrected | Rewritten | TermsSet | Finished
Tidings = Annotated[Happening | TableEvent, Field(discriminator="kind")]
