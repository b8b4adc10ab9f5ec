"""Checks an order in full, and works out all of it that needs no dice."""

from dataclasses import dataclass

from rules.board import INCH, Base, Board, Hold, Move, heading
from rules.core import Refusal
from rules.free_form.actions import Clause, Deed, Drag, Feat, Melee, Order, Shoot
from rules.free_form.battle import Battle, Proposal
from rules.free_form.edges import leaves
from rules.free_form.events import Activated, Dragged, Stride
from rules.free_form.groups import chains, spans
from rules.free_form.orders.checks import check_deed, require_model
from rules.free_form.orders.dragging import haul, haulers_of
from rules.free_form.terms import Terms


@dataclass(frozen=True)
class Plan:
    after: Battle
    """A copy of the battle in which the moves have been made."""
    activated: Activated
    deeds: dict[int, Deed]
    """By model, in number order."""
    proposals: tuple[Proposal, ...]
    drags: tuple[Dragged, ...]
    """As they will go if the dice change nothing first."""


def plan(battle: Battle, seat: int, order: Order) -> Plan:
    board = battle.board()
    clauses = _members(battle, board, seat, order)
    after, strides = battle.model_copy(), []
    for number, clause in clauses.items():
        _check_fitness(battle, number, clause)
        start = board[number]
        end, escapes = advance(battle, board, start, clause.move, allowance(battle, number))
        after.change(number, at=end.at, acted=True, knocked_down=False)
        board = board.without(number) if escapes else board.with_base(end)
        if escapes:
            after.remove(number, "escaped")
        if end != start:
            strides.append(Stride(model=number, start=start.at, end=end.at))
    deeds = {n: clause.deed for n, clause in clauses.items() if clause.deed and n in board}
    for number, deed in deeds.items():
        check_deed(after, board, board[number], deed)
    pulls = dict.fromkeys(deed for deed in deeds.values() if isinstance(deed, Drag))
    drags = tuple(haul(after.model_copy(), haulers_of(board, deeds, pull), pull) for pull in pulls)
    activated = Activated(
        seat=seat,
        round=battle.round,
        models=tuple(clauses),
        stood=tuple(number for number in clauses if battle[number].knocked_down),
        strides=tuple(strides),
        idle=not deeds,
    )
    return Plan(after, activated, deeds, _proposals(after, seat, deeds), drags)


def require_group(board: Board, members: list[int]) -> None:
    first, *apart = chains(board, members)
    if apart:
        raise Refusal(
            f'A group is linked by gaps of 2" or less, and {spans(apart[0])} is farther than that '
            f"from {spans(first)}. Activate them separately."
        )


def allowance(battle: Battle, number: int) -> int:
    figure, full = battle[number], battle.line_of(number).move * INCH
    return 0 if figure.netted else full // 2 if figure.knocked_down else full


def advance(
    battle: Battle, board: Board, model: Base, move: Move, most: int, *, trim: bool = False
) -> tuple[Base, bool]:
    """Where an ordinary move ends, and whether the model escapes by it."""
    try:
        direction, length = heading(board, model, move, most, trim=trim)
    except Refusal as refusal:
        raise Refusal(f"Model {model.number} cannot make that move. {refusal}") from None
    if not length:
        return model, False
    end = model.placed(board.move(model, direction, length))
    return end, leaves(battle, model.side, end, direction)


def _members(battle: Battle, board: Board, seat: int, order: Order) -> dict[int, Clause]:
    members = order.members
    if not members:
        raise Refusal("Name at least one model, as in: 3: toward 12.")
    for number in members:
        require_model(battle, number)
        if battle[number].side != seat:
            raise Refusal(f"Model {number} is not yours.")
        if battle[number].acted:
            left = spans(figure.number for figure in battle.unspent(seat))
            raise Refusal(f"Model {number} has acted this round. Yet to act: {left}.")
        if members.count(number) > 1:
            raise Refusal(f"Model {number} is named twice. It gets one move and one action.")
    require_group(board, members)
    return dict(sorted((n, clause) for clause in order.clauses for n in clause.models))


def _check_fitness(battle: Battle, number: int, clause: Clause) -> None:
    if battle[number].netted and not isinstance(clause.move, Hold):
        raise Refusal(f"Model {number} is netted and cannot move. Try: {number}: free.")
    if battle[number].knocked_down and clause.deed:
        raise Refusal(
            f"Model {number} is knocked down, so it spends this activation standing up. "
            "Give it a clause of its own, with no action."
        )


def _proposals(battle: Battle, seat: int, deeds: dict[int, Deed]) -> tuple[Proposal, ...]:
    """Attacks with the same matchup and terms are haggled over once, as are identical feats."""
    alike: dict[Proposal, list[tuple[int, int | None]]] = {}
    for number, deed in deeds.items():
        if isinstance(deed, Feat):
            terms = (deed.terms or Terms()).checked(feat=True)
            blank = Proposal(models=(), feat=deed.text, terms=terms)
            alike.setdefault(blank, []).append((number, None))
        elif isinstance(deed, Shoot | Melee):
            alike.setdefault(_attack(battle, seat, number, deed), []).append((number, deed.target))
    return tuple(
        blank.model_copy(
            update={
                "models": tuple(number for number, _ in pairs),
                "targets": tuple(sorted({target for _, target in pairs if target})),
            }
        )
        for blank, pairs in alike.items()
    )


def _attack(battle: Battle, seat: int, number: int, deed: Shoot | Melee) -> Proposal:
    matchup = battle.matchup(number, deed.weapon if isinstance(deed, Shoot) else None, deed.target)
    precedent, standing = battle.precedent(matchup), battle.auto_accept[1 - seat]
    terms = (deed.terms or precedent or Terms()).checked()
    waved_through = "standing" if standing and standing.covers(terms) else None
    settled = "precedent" if terms == precedent else waved_through
    return Proposal(models=(), matchup=matchup, terms=terms, settled=settled)
