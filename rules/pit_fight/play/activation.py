"""One model's activation, the pitmaster's included."""

from rules.board import CHARGE_RANGE, Point, Toward, gap, walk
from rules.pit_fight.actions import Order, Swing
from rules.pit_fight.checks import check_order, check_swing, duty
from rules.pit_fight.events import Activated, Hunted, Moved
from rules.pit_fight.needs import quarry
from rules.pit_fight.play.melee import charge, fight
from rules.pit_fight.play.pit import Pit
from rules.pit_fight.play.shooting import shoot
from rules.pit_fight.play.swing import swing
from rules.pit_fight.state import PITMASTER, Fighter


def obey(pit: Pit, seat: int, order: Order) -> None:
    state, board = pit.state, pit.state.board()
    end = check_order(state, board, seat, order)
    fighter = _activate(pit, order.model)
    if end.at == fighter.at and not order.shoot and not order.charge:
        engaged = board.engaged_with(end)
        to = duty(board, fighter) or ("fight" if engaged else "hold")
        pit.tell(Activated(seat=seat, model=order.model, to=to))
        if to == "reload" and fighter.kit.gun:
            fighter.ammo = fighter.kit.gun.ammo
        fight(pit, fighter)
        return

    pit.tell(Activated(seat=seat, model=order.model, to="act"))
    _move(pit, fighter, end.at)
    shoot(pit, fighter, [state.fighters[number] for number in order.shoot], order.shots)
    target = next((f for n in order.charge if (f := state.fighters[n]).at), None)
    if target and pit.can_go_on(fighter):
        charge(pit, fighter, target)


def whirl(pit: Pit, seat: int, order: Swing) -> None:
    direction = check_swing(pit.state, pit.state.board(), seat, order)
    fighter = _activate(pit, order.model)
    pit.tell(Activated(seat=seat, model=order.model, to="act"))
    swing(pit, fighter, direction, order.dice)


def hunt(pit: Pit) -> None:
    state, board = pit.state, pit.state.board()
    him = _activate(pit, PITMASTER)
    touching = board.engaged_with(him.base)
    among = [state.fighters[base.number] for base in touching or board.enemies(him.base)]
    prey, reason = quarry(state, among)
    pit.tell(Hunted(quarry=prey.number, reason=reason, engaged=bool(touching)))
    if touching:
        fight(pit, him, prey.number)
        return

    _move(pit, him, walk(board, him.base, Toward(model=prey.number), him.kit.speed).at)
    assert him.kit.gun
    in_reach = [state.fighters[b.number] for b in board.enemies(him.base, him.kit.gun.range)]
    shoot(pit, him, [prey] if prey in in_reach else in_reach)
    if pit.can_go_on(him, prey) and gap(him.base, prey.base) <= CHARGE_RANGE:
        charge(pit, him, prey)


def _activate(pit: Pit, number: int) -> Fighter:
    pit.state.activations += 1
    pit.state.fighters[number].acted = True
    return pit.state.fighters[number]


def _move(pit: Pit, fighter: Fighter, to: Point) -> None:
    if to != fighter.at:
        pit.tell(Moved(model=fighter.number, start=fighter.base.at, end=to))
        pit.shift(fighter, to)
