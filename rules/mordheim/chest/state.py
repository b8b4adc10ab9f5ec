from pydantic import Field

from rules.core import Dice, Model, PlayerText, Refusal, Value
from rules.mordheim.battle.state import Battle, Carrier
from rules.mordheim.layouts import TableSize

HAND = 3
WIDEST_SPACING = 10
NARROWEST_SPACING = 6


class Deal(Value):
    hands: tuple[tuple[int, ...], ...]
    sealed: int

    def renumbered(self, new: dict[int, int]) -> "Deal":
        hands = (sorted(new.get(number, number) for number in hand) for hand in self.hands)
        return Deal(hands=tuple(map(tuple, hands)), sealed=new.get(self.sealed, self.sealed))


def deal(warbands: int, dice: Dice) -> Deal:
    *dealt, sealed = dice.shuffled(range(1, HAND * warbands + 2))
    hands = (sorted(dealt[start : start + HAND]) for start in range(0, len(dealt), HAND))
    return Deal(hands=tuple(map(tuple, hands)), sealed=sealed)


class Location(Model):
    number: int
    label: PlayerText | None = None
    failures: dict[int, int] = Field(default_factory=dict)
    """By warband. Each is +1 to that warband's later searches here."""
    cleared: bool = False
    holder: int | None = None
    """Who held the number, once that has been announced."""


class Ruins(Battle):
    """All that is public."""

    locations: list[Location]
    table: TableSize
    spacing: int = WIDEST_SPACING
    name_holder: bool
    winner_takes_unfound: bool
    searches: int = 0
    shown: Deal | None = None
    """The whole deal, once the battle is over."""

    @property
    def unsearched(self) -> list[Location]:
        return [location for location in self.locations if not location.cleared]

    def require_location(self, number: int) -> Location:
        if not 1 <= number <= len(self.locations):
            raise Refusal(
                f"There is no location {number}. They run from 1 to {len(self.locations)}."
            )
        return self.locations[number - 1]

    def require_can_carry(self, carriers: list[Carrier], dragged: bool) -> None:
        if len(carriers) == 2 and any(carrier.strength == 1 for carrier in carriers):
            raise Refusal("Each of a pair needs Strength 2 or more. Let one carry it alone.")


def carrying_speed(carriers: tuple[Carrier, ...], dragged: bool) -> float | None:
    """Inches a turn, if the numbers that it takes are known."""
    moves = [carrier.move or 0 for carrier in carriers]
    if len(carriers) == 2 or dragged:
        return min(moves) or None
    strength = carriers[0].strength
    return moves[0] / (1 if strength >= 4 else 2) if strength and moves[0] else None


class ChestState(Ruins):
    secret: Deal

    def public(self) -> Ruins:
        return Ruins.model_construct(**{name: getattr(self, name) for name in Ruins.model_fields})
