"""An order's odds in a few words, for buttons, menus and autocomplete."""

from bot.kit.text import listed, percent
from rules.pit_fight.actions import Order, Swing
from rules.pit_fight.advice.forecast import Attack, Forecast, forecast_order, forecast_swing
from rules.pit_fight.checks import called
from rules.pit_fight.state import View

_CHANCE_OF = {
    "hit": "to hit",
    "backfire": "to kill itself",
    "shot first": "to be shot first",
    "arrive": "to arrive",
    "strike": "to hit",
    "struck": "to die",
}


def forecast_of(view: View, order: Order | Swing) -> Forecast:
    return forecast_swing(view, order) if isinstance(order, Swing) else forecast_order(view, order)


def hopeless(view: View, order: Order | Swing) -> bool:
    charges = forecast_of(view, order).charges if isinstance(order, Order) and order.charge else ()
    return any(not charge.odds("arrive") for charge in charges)


def gist(view: View, order: Order | Swing) -> str:
    ahead = forecast_of(view, order)
    if isinstance(order, Swing):
        return swing_odds(view, ahead)
    goes = "in" if ahead.end == view.fighters[order.model].at else "to"
    attacks = filter(None, (ahead.shot, *ahead.charges[:1], ahead.fight))
    return "; ".join([f"{goes} {view.board().square_at(ahead.end)}", *map(attack_odds, attacks)])


def attack_odds(attack: Attack) -> str:
    told = (chance for chance in attack.chances if chance.of in _CHANCE_OF)
    odds = ", ".join(f"{percent(chance.odds)} {_CHANCE_OF[chance.of]}" for chance in told)
    odds = odds.replace("arrive, ", "arrive, then ")
    return f"{odds} (also meets {listed(map(str, attack.caught))})" if attack.caught else odds


def swing_odds(view: View, ahead: Forecast) -> str:
    parts = [f"{percent(m.odds('reach'))} to reach {called(view, m.target)}" for m in ahead.swept]
    risks = [f"{percent(chance.odds)} {_CHANCE_OF[chance.of]}" for chance in ahead.chances]
    return ", ".join([*(parts or ["meets nobody"]), *risks])
