"""Step 6 of a segment: the vote, whether to stop and ask, and leaving."""

from rules.treasure_hunt import spells, votes
from rules.treasure_hunt.actions import GO_HOME, PRESS_ON, Route
from rules.treasure_hunt.events import Changed, Decided
from rules.treasure_hunt.gear import light
from rules.treasure_hunt.referee import Referee
from rules.treasure_hunt.state import Delve, State
from rules.treasure_hunt.tables.areas import Site
from rules.treasure_hunt.travel import arrival, obstacles, routes
from rules.treasure_hunt.travel.routes import Passage


def count_votes(referee: Referee, ballots: dict[int, Route]) -> None:
    state = referee.state
    if routes.homeward(state):
        turn_homeward(referee)
        return
    ahead = routes.onward(state)  # Naming it is the same vote as pressing on.
    ballots = {seat: PRESS_ON if vote == ahead else vote for seat, vote in ballots.items()}
    route = votes.winner(state, ballots) or routes.by_orders(state)
    state.visit.consenting = [
        seat for seat, ballot in ballots.items() if crosses_here(state, ballot)
    ]
    refusers = _refusers(state) if crosses_here(state, route) else ()
    if refusers:
        others = {seat: vote for seat, vote in ballots.items() if not crosses_here(state, vote)}
        route = votes.winner(state, others) or routes.by_orders(state)
    if routes.next_passage(state, route) is None:
        route = GO_HOME
    if route != state.route or len(set(ballots.values())) > 1 or refusers:
        ayes = sum(ballot == route for ballot in ballots.values())
        referee.tell(
            Decided(route=route, votes=ayes, against=len(ballots) - ayes, refusers=refusers)
        )
    if route != PRESS_ON or state.route.area in (None, state.at):
        state.route = route


def crosses_here(delve: Delve, route: Route) -> bool:
    return route.area == delve.at and route.way in ("explore", "marked")


def turn_homeward(referee: Referee) -> None:
    if routes.homeward(referee.state) and referee.state.route != GO_HOME:
        referee.state.route = GO_HOME
        referee.tell(Changed(how="homeward"))


def needs_a_word(state: State) -> bool:
    """Whether something has come up that the players have not yet had their say on."""
    passage = routes.next_passage(state, state.route)
    if passage is None or (passage.is_onward and _refusers(state)):
        return True
    if passage.way == "surface" and state.visit.asked:
        return False
    news = [worry for worry in routes.worries(state) if worry not in state.heard]
    if state.route == GO_HOME:
        news = [worry for worry in news if worry == "dark" and passage.way != "surface"]
    if news or (state.alarm and not routes.homeward(state)):
        return True
    return not state.visit.asked and _danger_ahead(state, passage)


def _danger_ahead(delve: Delve, passage: Passage) -> bool:
    here = delve.here
    if routes.passes_through(delve, passage) and obstacles.crush_losses(delve, here):
        return True
    tempting = delve.visit.new and here.open_exits > 0 and delve.route != GO_HOME
    return tempting and obstacles.is_unsafe(delve, here)


def _refusers(delve: Delve) -> tuple[int, ...]:
    at_risk = (hero.seat for hero in obstacles.endangered(delve, delve.here))
    return tuple(seat for seat in at_risk if seat not in delve.visit.consenting)


def leave(referee: Referee, passage: Passage) -> None:
    """Gets the party out of this area, and as far as the threshold of the next."""
    state = referee.state
    here = state.here
    state.order = [hero.seat for hero in obstacles.marching_order(state)]
    state.heard = routes.worries(state)
    if passage.is_onward:
        obstacles.cross(referee)
    if routes.passes_through(state, passage):
        obstacles.pass_through(referee)
    if passage.way == "surface":
        spells.surface(referee, "walked")
    _end_segment(referee)
    if passage.to:
        arrival.revisit(referee, state.area(passage.to))
        return
    state.route = PRESS_ON
    if passage.way == "marked":
        here.marked = False
    else:
        here.unexplored -= 1
    arrival.discover(referee, Site.DUNGEON if passage.way == "marked" else here.site, here)


def _end_segment(referee: Referee) -> None:
    """TH-71."""
    referee.state.floor = []
    light.discard_stubs(referee)
    for hero in referee.state.party:
        hero.frozen = hero.shielded = False
        hero.poisoned = []
