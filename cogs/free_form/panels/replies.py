"""Counters and disputes, one proposal at a time; precedents; automatic acceptance."""

from bot.kit.text import plain, signed
from cogs.board import Draft, Pick
from cogs.free_form import words
from cogs.free_form.panels.asking import ask_many, ask_terms
from rules.core import Refusal
from rules.free_form.actions import Answer, SetAutoAccept, Settle, Strike
from rules.free_form.battle import Bargain, Battle
from rules.free_form.terms import MODS, NEEDS, AutoAccept, Terms

_MOST_COUNTERS_APART = 5
"""More answers than these would not fit in a button, so more proposals share one counter."""
_PAGE = 50


def build_reply(battle: Battle, bargain: Bargain, draft: Draft) -> Answer | Settle:
    places = range(len(bargain.open))
    picks = [
        Pick(place, words.attack(battle, p), place, words.terms(p.counter or p.terms))
        for place, p in enumerate(bargain.open)
    ]
    verb = "dispute" if bargain.countered else "counter"
    chosen = ask_many(draft, f"Which do you {verb}? The rest are accepted.", picks)
    if bargain.countered:
        return Settle(disputes=tuple(place in chosen for place in places))
    counters: dict[int, Terms] = {}
    if len(chosen) > _MOST_COUNTERS_APART:
        draft.lines.append("One counter for all of those:")
        counters = dict.fromkeys(chosen, ask_terms(draft))
    for place in (place for place in chosen if place not in counters):
        proposal = bargain.open[place]
        draft.lines.append(plain(f"{picks[place].label}. Proposed: {picks[place].note}"))
        counters[place] = ask_terms(draft, feat=not proposal.matchup)
    return Answer(counters=tuple(counters.get(place) for place in places))


def build_strike(battle: Battle, draft: Draft) -> Strike:
    newest_first = battle.precedents[::-1]
    if not newest_first:
        raise Refusal("No precedent stands. Terms become one when they are accepted in a reply.")
    starts = range(0, len(newest_first), _PAGE)
    pages = [
        Pick(
            start,
            f"Newest {start + 1} to {start + _PAGE}",
            newest_first[start : start + _PAGE],
            "…",
        )
        for start in starts
    ]
    picks = [
        Pick(p.id, words.precedent(battle, p), p.id, words.terms(p.terms))
        for p in draft.choose("Which page?", pages)
    ]
    return Strike(precedent=draft.choose("Strike out which precedent?", picks))


def build_auto_accept(battle: Battle, seat: int, draft: Draft) -> SetAutoAccept:
    draft.lines.append("Mild one-die attacks can go through without waiting for you.")
    needs = [Pick(need, f"{need}+ or harder", need) for need in NEEDS]
    if battle.auto_accept[seat]:
        needs.append(Pick(0, "Always ask me", 0))
    need = draft.choose("Accept which rolls?", needs)
    if not need:
        return SetAutoAccept(standing=None)
    mods = [Pick(mod + 3, f"Up to {signed(mod)}", mod) for mod in MODS]
    return SetAutoAccept(
        standing=AutoAccept(need=need, mod=draft.choose("With what damage?", mods))
    )
