"""Any order, from menus. Only what would be legal is offered."""

from bot.kit.text import percent
from cogs.arena.questions import gist
from cogs.arena.words import ArenaScene, label, names
from cogs.board import Draft, Pick, ask_move
from rules.arena.actions import FIGHT_ON, Order
from rules.arena.odds import forecast
from rules.arena.orders import LONGEST_RUN, allowance, is_legal, plan
from rules.arena.state import Gladiator
from rules.arena.tables import WEAPONS, Body
from rules.board import HOLD


def build_order(scene: ArenaScene, own: Gladiator, draft: Draft) -> Order:
    arena = scene.view.arena
    if arena.opponents(own):
        return FIGHT_ON
    gaits = [Pick("w", 'Walk 6", and swoop on a charge', False), Pick("j", 'Jump 12"', True)]
    jump = own.build.body is Body.BIRD and draft.choose("On foot or on the wing?", gaits)
    move = ask_move(draft, arena.board, own.base, allowance(jump), names(scene))
    order = Order(jump=jump, move=move)

    onward: list[Pick[Order | None]] = [
        *_shots(scene, own, order),
        Pick("r", 'Run D6"…', None, button=True),
        Pick("n", "Neither" if own.build.guns else "Do not run", order, button=True),
    ]
    chosen = draft.choose(
        "Shoot or run?" if own.build.guns else "Run? It rules out a charge.", onward
    )
    if chosen is None:
        end = plan(arena, own, order).end
        run = ask_move(draft, arena.board, end, LONGEST_RUN, names(scene), prompt="Run where?")
        return order if run == HOLD else order.model_copy(update={"run": run})
    charges = [*_charges(scene, own, chosen), Pick("n", "No charge", chosen, button=True)]
    return draft.choose("Charge?", charges)


def _shots(scene: ArenaScene, own: Gladiator, order: Order) -> list[Pick[Order | None]]:
    arena = scene.view.arena
    picks: list[Pick[Order | None]] = []
    for enemy in arena.board.enemies(own.base):
        for index, gun in enumerate(own.build.guns):
            shot = order.model_copy(update={"shoot": enemy.number, "weapon": gun})
            if is_legal(arena, own, shot):
                words = f"Shoot {enemy.number} {label(scene, enemy.number)}"
                note = f"{WEAPONS[gun].name}: {gist(forecast(arena, own, shot))}"
                picks.append(Pick(f"{enemy.number}{'ab'[index]}", words, shot, note))
    return picks


def _charges(scene: ArenaScene, own: Gladiator, order: Order) -> list[Pick[Order]]:
    arena = scene.view.arena
    picks = []
    for enemy in arena.board.enemies(own.base):
        charge = order.model_copy(update={"charge": enemy.number})
        if is_legal(arena, own, charge) and (odds := forecast(arena, own, charge).odds("arrive")):
            words = f"Charge {enemy.number} {label(scene, enemy.number)}, {percent(odds)}"
            picks.append(Pick(enemy.number, words, charge))
    return picks
