"""Whether a model can do a deed from where it stands."""

from rules.board import (
    CHARGE_RANGE,
    CONTACT,
    INCH,
    Base,
    Board,
    Hold,
    gap,
    heading,
    inches,
    touching,
)
from rules.core import Refusal
from rules.free_form.actions import Deed, Drag, Feat, Free, Melee, Run, Shoot
from rules.free_form.battle import Battle
from rules.free_form.scenarios.scenario import check_text

LONGEST_RUN = 6 * INCH
# A move must stop 1" from an enemy, and whole units can leave it a hair farther off.
ARMS_REACH = INCH + CONTACT


def check_deed(battle: Battle, board: Board, model: Base, deed: Deed) -> None:
    if battle[model.number].netted and not isinstance(deed, Free):
        raise Refusal(f"Model {model.number} is netted. All it can do is try to get free.")
    match deed:
        case Shoot():
            _check_shot(battle, board, model, deed)
        case Melee():
            _check_melee(battle, board, model, deed)
        case Run():
            if isinstance(deed.move, Hold):
                raise Refusal("Say where to run, such as: run north.")
            heading(board, model, deed.move, LONGEST_RUN, trim=True)
        case Drag():
            _check_drag(battle, board, model, deed)
        case Free():
            _check_free(battle, board, model, deed)
        case Feat():
            check_text(deed.text, "feat")


def can(battle: Battle, board: Board, model: Base, deed: Deed) -> bool:
    try:
        check_deed(battle, board, model, deed)
    except Refusal:
        return False
    return not isinstance(deed, Drag) or gap(model, board[deed.target]) <= ARMS_REACH


def require_model(battle: Battle, number: int) -> None:
    if not battle.is_on_board(number):
        raise Refusal(f"Model {number} is not on the board. Use a number from the picture.")


def _enemy(battle: Battle, board: Board, model: Base, number: int) -> Base:
    require_model(battle, number)
    if board[number].side == model.side:
        raise Refusal(f"Model {number} is your own. Name an enemy.")
    return board[number]


def _require_within(model: Base, target: Base, reach: int, what: str) -> None:
    if gap(model, target) > reach:
        raise Refusal(
            f"Model {model.number} would be {inches(gap(model, target))} from model "
            f'{target.number}, and {what} reaches {reach // INCH}". Move it closer, or give it '
            "another action."
        )


def _require_unengaged(battle: Battle, board: Board, model: Base, verb: str) -> None:
    if battle.is_engaged(board, model):
        raise Refusal(f"Model {model.number} is engaged and cannot {verb}. Fight, or walk away.")


def _check_shot(battle: Battle, board: Board, model: Base, shot: Shoot) -> None:
    target, weapons = (
        _enemy(battle, board, model, shot.target),
        battle.line_of(model.number).weapons,
    )
    if not 0 <= shot.weapon < len(weapons):
        raise Refusal(f"Model {model.number} has no such weapon. It can still charge or fight.")
    weapon = weapons[shot.weapon]
    _require_within(model, target, weapon.range * INCH, f"its {weapon.name}")
    _require_unengaged(battle, board, model, "shoot")


def _check_melee(battle: Battle, board: Board, model: Base, melee: Melee) -> None:
    target = _enemy(battle, board, model, melee.target)
    if melee.kind == "charge":
        _require_within(model, target, CHARGE_RANGE, "a charge")
        _require_unengaged(battle, board, model, "charge")
    elif not touching(model, target):
        raise Refusal(
            f"Model {model.number} would not be in contact with model {target.number}. Charge it."
        )


def _check_drag(battle: Battle, board: Board, model: Base, drag: Drag) -> None:
    captive = battle[_enemy(battle, board, model, drag.target).number]
    if not captive.netted:
        raise Refusal(f"Model {drag.target} is not netted. Net it first, with: effect net.")
    if captive.dragged:
        raise Refusal(f"Model {drag.target} has been dragged once this round, which is the most.")
    if isinstance(drag.direction, Hold):
        raise Refusal(f"Say where to drag it, such as: drag {drag.target} west.")


def _check_free(battle: Battle, board: Board, model: Base, free: Free) -> None:
    number = model.number if free.target is None else free.target
    require_model(battle, number)
    if battle[number].side != model.side or not battle[number].netted:
        raise Refusal(f"Model {number} is not a netted model of yours, so it needs no freeing.")
    if number != model.number:
        _require_within(model, board[number], INCH, "a helping hand")
