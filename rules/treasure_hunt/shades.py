"""What a dead hero can still do (CO-8)."""

from rules.core import Refusal
from rules.treasure_hunt.actions import ATTACK, BREAK_OFF, Action, Auto, Haunt, Rest, Route
from rules.treasure_hunt.events import Haunted
from rules.treasure_hunt.referee import Deed, Referee
from rules.treasure_hunt.state import Delve


def is_a_vote(action: Action) -> bool:
    """A shade's Attack is a vote to fight on."""
    return isinstance(action, Auto | Route | Rest) or action in (ATTACK, BREAK_OFF)


def plan_haunting(delve: Delve, seat: int, haunt: Haunt) -> Deed:
    fight = delve.fight
    if seat not in delve.shades:
        raise Refusal("Only a shade can do that.")
    if fight is None:
        raise Refusal("A shade gives Speed only in a fight.")
    if seat in fight.haunted:
        raise Refusal("A shade gives Speed once at each question.")
    if haunt.ally not in delve.order:
        raise Refusal("That hero is no longer with the party. Pick another.")
    ally = delve.heroes[haunt.ally]
    if ally.speed:
        raise Refusal(f"{ally.name} has Speed already. Pick another hero.")

    def give_speed(referee: Referee) -> None:
        fight.haunted.append(seat)
        ally.speed = True
        referee.tell(Haunted(seat=seat, ally=ally.seat))

    return give_speed
