"""Shots, volleys, thrown bombs and the Psychic's power."""

from collections.abc import Sequence

from rules.pit_fight.equipment import Item
from rules.pit_fight.events import Cast, Shot, Threw
from rules.pit_fight.needs import PSYCHIC_NEED, backfires, shot_need
from rules.pit_fight.play.pit import Blast, Hit, Pit, small_blast
from rules.pit_fight.state import Fighter


def shoot(pit: Pit, firer: Fighter, targets: Sequence[Fighter], shots: int = 1) -> None:
    for count in range(1, shots + 1):
        target = next((target for target in targets if target.at), None)
        if target is None or not pit.can_go_on(firer):
            return
        need = shot_need(pit.state, firer, firer.base)
        if firer.item is Item.PSYCHIC:
            pit.resolve(*cast(pit, firer, target))
        elif firer.item is Item.STICK_BOMB:
            firer.ammo = 0
            start, end = firer.base.at, target.base.at
            pit.tell(Threw(model=firer.number, target=target.number, start=start, end=end))
            pit.resolve(blasts=[small_blast(target, firer, "thrown", need)])
        else:
            fire(pit, firer, target, need, count=count)


def fire(
    pit: Pit, firer: Fighter, target: Fighter, need: int, *, count: int = 1, overwatch: bool = False
) -> None:
    if firer.ammo:
        firer.ammo -= 1
    die = pit.roll_against(target, firer)
    shot = Shot(
        model=firer.number,
        target=target.number,
        start=firer.base.at,
        end=target.base.at,
        die=die,
        need=need,
        count=count,
        overwatch=overwatch,
        backfired=backfires(count, die, need),
    )
    pit.tell(shot)
    victims = [target] * shot.hit + [firer] * shot.backfired
    pit.resolve([Hit(victim, firer) for victim in victims])


def cast(pit: Pit, user: Fighter, target: Fighter) -> tuple[list[Hit], list[Blast]]:
    """Rolls the Psychic table. In melee the result waits for the end of the step."""
    die = pit.roll_against(target, user)
    start, end = user.base.at, target.base.at
    pit.tell(Cast(model=user.number, target=target.number, start=start, end=end, die=die))
    victim = target if die >= PSYCHIC_NEED else user
    return [Hit(victim, user)], [small_blast(victim, user, "psychic")] if die in (1, 6) else []
