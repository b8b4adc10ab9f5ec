"""The menus for what a player does on the side: wish lists, swaps and standing orders."""

from functools import partial

from bot.kit.text import capital
from cogs.board import Draft, Errand, Pick
from cogs.pit_fight.panels.order import pool_picks
from cogs.pit_fight.words import describe_standing
from rules.pit_fight.actions import Action, ReadyMade, SetStanding, Swap, Wish
from rules.pit_fight.checks import called
from rules.pit_fight.equipment import Item
from rules.pit_fight.state import Fighter, View

WISHES = "w"
SWAP = "x"


def errands(view: View, seat: int) -> list[Errand[Action]]:
    found: list[Errand[Action]] = []
    if view.result:
        return found
    if view.phase == "draft" and seat not in view.conceded:
        found.append(Errand(WISHES, "Wish list…", partial(_wish_list, view)))
        if view.ready_made[seat] != "none":
            found.append(Errand("h", "Pick by hand after all", lambda _: ReadyMade(help="none")))
    if seat == view.to_play and can_swap(view):
        found.append(Errand(SWAP, "Change my gang…", partial(_swap, view, seat), lasting=False))
    if view.phase == "fight" and view.living(seat):
        found.append(Errand("s", "Standing orders…", partial(_standing_orders, view, seat)))
    return found


def can_swap(view: View) -> bool:
    ready_made = view.ready_made[view.order[view.turn]] != "none"
    return view.phase == "deploy" and ready_made and bool(view.undrafted)


def _wish_list(view: View, draft: Draft) -> Wish:
    wishes: list[int] = []
    while True:
        left = [pick for pick in pool_picks(view) if pick.value not in wishes]
        done = Pick(0, "Save the list" if wishes else "No wish list", 0, button=True)
        if not (model := draft.choose(f"Wish {len(wishes) + 1}?", [*left, done])):
            return Wish(models=tuple(wishes))
        wishes.append(model)


def _swap(view: View, seat: int, draft: Draft) -> Swap:
    own = [Pick(f.number, called(view, f.number), f.number) for f in view.drafted(seat)]
    model = draft.choose("Send back which model?", own)
    return Swap(model=model, replacement=draft.choose("Take which instead?", pool_picks(view)))


def _standing_orders(view: View, seat: int, draft: Draft) -> SetStanding:
    own = [
        Pick(
            f.number,
            called(view, f.number),
            f,
            capital(describe_standing(view, f, view.standing(f))),
        )
        for f in view.living(seat)
    ]
    fighter = draft.choose("For which model?", own)
    change = draft.choose("What should it do?", _changes(view, fighter))
    return SetStanding(
        model=fighter.number, orders=view.standing(fighter).model_copy(update=change)
    )


def _changes(view: View, fighter: Fighter) -> list[Pick[dict[str, int | None]]]:
    switches: list[tuple[str, str, dict[str, int | None]]] = []
    if fighter.kit.gun and fighter.kit.gun.overwatch:
        switches += [
            ("f", "Fire overwatch", {"overwatch": True}),
            ("h", "Hold overwatch", {"overwatch": False}),
        ]
    if fighter.item is Item.STICK_BOMB:
        switches += [
            ("c", "Club: 4+, may explode", {"club": True}),
            ("b", "Bare hands: 5+", {"club": False}),
        ]
    if fighter.item is Item.PSYCHIC:
        switches += [
            ("p", "Power in melee: 4+ or die", {"power": True}),
            ("b", "Bare hands: 5+", {"power": False}),
        ]
    switches.append(("u", "Strike the usual target", {"target": None}))
    return [Pick(key, label, change, button=True) for key, label, change in switches] + [
        Pick(
            enemy.number,
            f"Strike {called(view, enemy.number)} first",
            {"target": enemy.number},
            "Whenever they are in contact",
        )
        for enemy in view.living()
        if enemy.seat != fighter.seat
    ]
