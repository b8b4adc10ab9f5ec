"""Charges, with their overwatch, and fight rounds."""

from rules.board import touching
from rules.pit_fight.events import Charged, Clubbed, Struck
from rules.pit_fight.needs import (
    CLUB_GOES_OFF,
    casts,
    clubs,
    melee_need,
    melee_target,
    overwatch_need,
    strike_step,
)
from rules.pit_fight.play.pit import Blast, Hit, Pit, small_blast
from rules.pit_fight.play.shooting import cast, fire
from rules.pit_fight.state import Fighter


def charge(pit: Pit, charger: Fighter, target: Fighter) -> None:
    """With the fight, if it arrives."""
    state = pit.state
    need = overwatch_need(state, state.board(), target, charger.base)
    if need and state.standing(target).fires(target):
        fire(pit, target, charger, need, overwatch=True)
    if not pit.can_go_on(charger, target):
        return
    contact = state.board().contact(charger.base, target.base)
    dice = pit.dice.pool(2) if contact else ()
    arrived = contact if contact and sum(dice) >= contact.need else None
    pit.tell(
        Charged(
            model=charger.number,
            target=target.number,
            start=charger.base.at,
            end=(arrived or target.base).at,
            dice=dice,
            need=contact.need if contact else 0,
        )
    )
    if arrived:
        pit.shift(charger, arrived.at)
        fight(pit, charger, target.number, charged=True)


def fight(pit: Pit, active: Fighter, chosen: int | None = None, *, charged: bool = False) -> None:
    """One round, if the active model is engaged. `chosen` is whom it charged, or the quarry."""
    state = pit.state
    enemies = [base.number for base in state.board().engaged_with(active.base)]
    if not enemies:
        return
    targets = dict.fromkeys(enemies, active.number)
    targets[active.number] = melee_target(state, state.standing(active), enemies, chosen)
    fighters = [state.fighters[number] for number in sorted(targets)]
    steps = {
        f.number: strike_step(f, targets[f.number], charged=charged and f is active)
        for f in fighters
    }
    for one in fighters:
        met = {f.number for f in fighters if touching(one.base, f.base)}
        one.met = tuple(sorted({*one.met, *met}))

    for step in sorted(set(steps.values())):
        hits: list[Hit] = []
        blasts: list[Blast] = []
        for striker in fighters:
            target = state.fighters[targets[striker.number]]
            if steps[striker.number] == step and pit.can_go_on(striker, target):
                dice = 2 if charged and striker is active else 1
                landed, set_off = _strike(pit, striker, target, dice, step)
                hits += landed
                blasts += set_off
        if hits or blasts:
            pit.resolve(hits, blasts)


def _strike(
    pit: Pit, striker: Fighter, target: Fighter, count: int, step: int
) -> tuple[list[Hit], list[Blast]]:
    orders = pit.state.standing(striker)
    if casts(striker, orders):
        return cast(pit, striker, target)
    dice = tuple(pit.roll_against(target, striker) for _ in range(count))
    need = melee_need(striker, orders)
    blow = Struck(model=striker.number, target=target.number, dice=dice, need=need, step=step)
    pit.tell(blow)
    blasts = []
    if clubs(striker, orders):
        die = pit.dice.d6()
        pit.tell(Clubbed(model=striker.number, die=die, went_off=die <= CLUB_GOES_OFF))
        if die <= CLUB_GOES_OFF:
            striker.ammo = 0
            blasts.append(small_blast(striker, striker, "club"))
    return [Hit(target, striker)] * blow.hits, blasts
