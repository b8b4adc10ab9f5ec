"""Propose, counter, dispute: at most three messages stand between an order and its dice."""

from collections.abc import Sequence

from rules.core import Dice, Refusal
from rules.free_form.actions import Order
from rules.free_form.battle import Bargain, Battle, Proposal
from rules.free_form.events import Happening, Proposed, Replied, Struck
from rules.free_form.orders.planning import plan
from rules.free_form.orders.resolving import resolve
from rules.free_form.terms import Precedent, Terms

COUNTER_WINS = 4
"""The lowest die that settles a dispute in the counter's favour."""


def give_order(battle: Battle, seat: int, order: Order, dice: Dice) -> list[Happening]:
    planned = plan(battle, seat, order)
    bargain = Bargain(order=order, proposals=planned.proposals)
    events: list[Happening] = []
    if bargain.proposals:
        events.append(Proposed(seat=seat, proposals=bargain.proposals))
    if bargain.open:
        battle.bargain = bargain
        return events
    return events + resolve(battle, planned, bargain.proposals, dice)


def checked_counters(bargain: Bargain, counters: Sequence[Terms | None]) -> list[Terms | None]:
    """A counter that matches the proposal accepts it."""
    _require_one_each(bargain, counters)
    checked = []
    for proposal, counter in zip(bargain.open, counters, strict=True):
        terms = counter and counter.checked(feat=proposal.matchup is None)
        checked.append(None if terms == proposal.terms else terms)
    return checked


def answer(
    battle: Battle, bargain: Bargain, counters: Sequence[Terms | None], dice: Dice
) -> list[Happening]:
    replies = []
    for proposal, counter in zip(bargain.open, checked_counters(bargain, counters), strict=True):
        change = {"counter": counter} if counter else {"settled": "accepted"}
        replies.append(Replied(seat=1 - battle.turn, proposal=proposal.model_copy(update=change)))
    return _record(battle, bargain, replies, dice)


def settle(
    battle: Battle, bargain: Bargain, disputes: Sequence[bool], dice: Dice
) -> list[Happening]:
    _require_one_each(bargain, disputes)
    replies = []
    for proposal, disputed in zip(bargain.open, disputes, strict=True):
        face = dice.d6() if disputed else None
        terms = proposal.terms if face and face < COUNTER_WINS else proposal.counter
        change = {"terms": terms, "settled": "dispute" if disputed else "accepted"}
        settled = proposal.model_copy(update=change)
        replies.append(Replied(seat=battle.turn, proposal=settled, face=face))
    return _record(battle, bargain, replies, dice)


def stay_silent(battle: Battle, bargain: Bargain, seat: int, dice: Dice) -> list[Happening]:
    replies = []
    for proposal in bargain.open:
        change = {"terms": proposal.counter or proposal.terms, "settled": "silence"}
        replies.append(Replied(seat=seat, proposal=proposal.model_copy(update=change)))
    return _record(battle, bargain, replies, dice)


def strike_out(battle: Battle, seat: int, precedent_id: int) -> list[Happening]:
    precedent = next((p for p in battle.precedents if p.id == precedent_id), None)
    if not precedent:
        raise Refusal("That precedent no longer stands.")
    battle.precedents = tuple(other for other in battle.precedents if other != precedent)
    return [Struck(seat=seat, precedent=precedent)]


def _require_one_each(bargain: Bargain, replies: Sequence[object]) -> None:
    if len(replies) != len(bargain.open):
        raise Refusal(f"Give one reply for each open proposal. There are {len(bargain.open)}.")


def _record(
    battle: Battle, bargain: Bargain, replies: list[Replied], dice: Dice
) -> list[Happening]:
    answered = (reply.proposal for reply in replies)
    proposals = tuple(p if p.settled else next(answered) for p in bargain.proposals)
    battle.bargain = bargain = Bargain(order=bargain.order, proposals=proposals)
    for reply in replies:
        if reply.proposal.settled == "accepted":
            _set_precedent(battle, reply.proposal)
    if bargain.open:
        return [*replies]
    return [*replies, *resolve(battle, plan(battle, battle.turn, bargain.order), proposals, dice)]


def _set_precedent(battle: Battle, proposal: Proposal) -> None:
    if matchup := proposal.matchup:
        battle.precedents_set += 1
        others = (other for other in battle.precedents if other.matchup != matchup)
        newest = Precedent(id=battle.precedents_set, matchup=matchup, terms=proposal.terms)
        battle.precedents = (*others, newest)
