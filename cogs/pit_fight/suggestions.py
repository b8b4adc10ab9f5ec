"""The likeliest things for a player to do, and the clauses that autocomplete knows."""

from cogs.board import Suggestion
from cogs.pit_fight.previews import suggestion
from rules.board import COMPASS
from rules.pit_fight.actions import Action, Deploy, Order, Pick, Swing
from rules.pit_fight.advice.computer import plans
from rules.pit_fight.advice.worth import best_first
from rules.pit_fight.checks import called
from rules.pit_fight.places import scattered, together
from rules.pit_fight.state import View

_MOST = 10


def suggestions(view: View, seat: int) -> list[Suggestion[Action]]:
    if view.phase == "draft":
        return [Suggestion(f"Draft {called(view, n)}", Pick(model=n)) for n in best_first(view)]
    if view.phase == "deploy":
        layouts = {"Ready-made places": together(view, seat), "Spread out": scattered(view, seat)}
        return [
            Suggestion(f"{name}: {' '.join(map(str, squares))}", Deploy(squares=squares))
            for name, squares in layouts.items()
        ]
    view = view.model_copy(update={"seat": seat})
    return [
        suggestion(view, order) for order in _varied([plan.order for plan in plans(view, seat)])
    ]


def vocabulary(view: View, seat: int) -> list[str]:
    if view.phase != "fight":
        return [f"{verb} {n}" for verb in ("pick", "wish") for n in view.undrafted]
    enemies = [fighter.number for fighter in view.living() if fighter.seat != seat]
    aimed = ("shoot", "charge", "toward", "away", "swing toward")
    return [
        *(f"{verb} {enemy}" for verb in aimed for enemy in enemies),
        *("hold", "to centre", "overwatch hold", "overwatch fire"),
        *COMPASS,
    ]


def _varied(ranked: list[Order | Swing]) -> list[Order | Swing]:
    """The best order, then each model's best attack, then the rest, with no two alike."""

    def targets(order: Order | Swing) -> tuple[object, ...]:
        return (order.direction,) if isinstance(order, Swing) else (*order.shoot, *order.charge)

    attacks = {order.model: order for order in reversed(ranked) if targets(order)}
    unlike: dict[object, Order | Swing] = {}
    for order in (ranked[0], *(o for o in ranked if o is attacks.get(o.model)), *ranked):
        unlike.setdefault((order.model, frozenset(targets(order))), order)
    return list(unlike.values())[:_MOST]
