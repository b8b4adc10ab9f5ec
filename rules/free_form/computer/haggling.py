"""How the computer answers proposals, counters and offers."""

from itertools import product

from rules.free_form.actions import Claim, EditObjectives, EditRuin
from rules.free_form.battle import SEATS, Battle, OpenOffer, Proposal
from rules.free_form.computer.fair_terms import fair_terms, worth
from rules.free_form.deals import after_deal
from rules.free_form.terms import DICE, MODS, NEEDS, Terms

LEEWAY = 1.3
"""Terms this much better or worse than fair are not worth a quarrel."""
GREED = 2.0
FEAT_PRIZE = 4
"""The most points' worth of advantage that a successful feat may claim."""


def fair_for(battle: Battle, proposal: Proposal, terms: Terms) -> Terms:
    if not proposal.matchup:
        return Terms()
    return fair_terms(battle, proposal.matchup, terms.effect)


def counter_to(battle: Battle, proposal: Proposal) -> Terms | None:
    """Fair terms, or for a greedy proposal mean ones, since a dispute is an even chance."""
    fair = fair_for(battle, proposal, proposal.terms)
    asked, due = worth(proposal.terms), worth(fair)
    if asked <= due * LEEWAY:
        return None
    if asked <= due * GREED:
        return fair
    harder = (
        Terms(need=need, mod=mod, dice=dice, effect=fair.effect).checked(feat=not proposal.matchup)
        for need, mod, dice in product(NEEDS, MODS, DICE)
        if need >= fair.need and mod <= fair.mod and dice <= fair.dice
    )
    return min(harder, key=lambda terms: abs(worth(terms) - due * due / asked))


def disputes(battle: Battle, proposal: Proposal) -> bool:
    counter = proposal.counter or proposal.terms
    if counter.effect != proposal.terms.effect:
        return True
    due = min(worth(fair_for(battle, proposal, counter)), worth(proposal.terms))
    return worth(counter) * LEEWAY < due


def agrees(battle: Battle, seat: int, offer: OpenOffer) -> bool:
    """It gives nothing away, except a fair reward for a feat that came off."""
    earned, deal = offer.seat in battle.feats, offer.deal
    if isinstance(deal, Claim):
        return earned
    after = after_deal(battle, offer.seat, deal)
    if after.ending:
        lead = _lead(battle, seat)
        if after.ending.winners:
            return seat in after.ending.winners or _strength(battle, seat) * 3 < -lead
        return lead <= 0
    if isinstance(deal, EditObjectives):
        gained = [
            len(after.scenario.objectives[s]) - len(battle.scenario.objectives[s]) for s in SEATS
        ]
        added = {*after.scenario.objectives[offer.seat]} - {*battle.scenario.objectives[offer.seat]}
        kept = {*battle.scenario.objectives[seat]} <= {*after.scenario.objectives[seat]}
        return kept and len(added) <= gained[seat]
    if isinstance(deal, EditRuin) or deal.kind == "place":
        return earned
    decisive = not after.fielded(seat) or any(
        after[objective.model].gone
        for objective in battle.scenario.objectives[offer.seat]
        if objective.kind == "slay"
    )
    loss = _lead(battle, seat) - _lead(after, seat)
    return loss <= (FEAT_PRIZE if earned else 0) and not decisive


def _strength(battle: Battle, side: int) -> float:
    return sum(
        battle.line_of(f.number).points * (1 - 0.2 * (f.wounds + f.netted) - 0.1 * f.knocked_down)
        for f in battle.fielded(side)
    )


def _lead(battle: Battle, seat: int) -> float:
    return _strength(battle, seat) - _strength(battle, 1 - seat)
