"""Panels for casualties and routs, and for putting the record right."""

from bot.kit.text import percent
from cogs.mordheim.battle.narration.events import FEATS
from cogs.mordheim.battle.panels.slip import UNNAMED, Slip, opener
from cogs.mordheim.battle.situation import losses
from rules.mordheim.base_game.checks import leadership_odds
from rules.mordheim.battle.casualties import OutOfAction, Rout, RoutTest, StrikeCasualty, StrikeRout
from rules.mordheim.battle.scenario import BattleT
from rules.mordheim.battle.state import Battle, Who
from rules.mordheim.battle.warbands import Credit

LATEST = 25


def felled_by(slip: Slip[BattleT], victim: int | None, *, after: str) -> Who | None:
    """The killer is optional, so this never holds a report up."""
    battle = slip.battle
    others = [seat for seat in battle.playing if seat != victim]
    options = {seat: f"By {name}" for seat, name in slip.names.labels(others).items()}
    options[UNNAMED] = "By a fall, a mishap or the possessed"
    default = others[0] if len(others) == 1 else None
    seat = slip.pick("b", "Who did it?", options, default, after=after)
    if seat is None or seat == UNNAMED:
        return None
    return slip.warrior(seat, "Which of them?", key="k", after=after + "b") or Who(warband=seat)


def casualty(slip: Slip[Battle]) -> None:
    slip.title = "OUT OF ACTION"
    seat = slip.pick("w", "Who lost a warrior?", slip.names.labels(slip.battle.playing))
    who = slip.warrior(seat, "Which warrior?")
    by = None if seat is None else felled_by(slip, seat, after="w")
    slip.say(f"{slip.names.subject(who)}" if who else "Who fell, and who did it?")
    if who and slip.battle.warbands[who.warband].standing() == 1:
        last = len(slip.battle.playing) == 2
        slip.say(f"That is the warband's last warrior{', so **the battle ends**' if last else ''}.")
    slip.offer("send", "Out of action", OutOfAction(who=who, by=by) if who else None)


def rout(slip: Slip[Battle]) -> None:
    slip.title = "ROUT"
    seat = slip.warband("Which warband?")
    if seat is None:
        return
    values = {ld: (f"Ld {ld}", f"Holds {percent(leadership_odds(ld))}") for ld in range(2, 11)}
    ld = slip.pick("l", "Test on which Ld?", values, slip.battle.rout_leadership(seat), after="w")
    warband = slip.battle.warbands[seat]
    slip.say(f"**{slip.names.warband(seat)}**: {losses(warband)} out of action")
    slip.say("Test on the leader's Ld. If the leader is stunned or out, use the best of the rest.")
    if len(slip.battle.playing) == 2:
        slip.say("A rout now **ends the battle**.")
    label = f"Test on Ld {ld}, {percent(leadership_odds(ld))}" if ld else "Test"
    slip.offer("test", label, RoutTest(warband=seat, leadership=ld) if ld else None)
    slip.offer("choose", "Rout voluntarily", Rout(warband=seat, how="voluntary"), "danger")
    slip.offer("gone", "Already routed or left", Rout(warband=seat), "danger")


def credit(slip: Slip[Battle]) -> None:
    slip.title = "WHO DID IT?"
    battle = slip.battle
    able = [seat for seat, warband in enumerate(battle.warbands) if warband.deeds and warband.ids]
    seat = slip.warband("Which warband?", able)
    if seat is None:
        slip.say("No warband with a roster has done anything that earns experience yet.")
        return
    warband, deeds = battle.warbands[seat], {}
    warriors = {number: line.name for number, line in warband.warriors.items()}
    for deed in warband.deeds[: -LATEST - 1 : -1]:
        doer = (
            "Nobody named yet"
            if deed.warrior is None
            else warriors.get(deed.warrior, "Nobody named yet")
        )
        deeds[deed.id] = (FEATS[deed.feat].capitalize(), doer)
    unclaimed = next((d.id for d in reversed(warband.deeds) if d.warrior not in warriors), None)
    number = slip.pick("d", "Which deed?", deeds, unclaimed, after="w")
    warrior = slip.pick("v", "Who did it?", warriors, after="w")
    slip.say("Experience goes to the warrior named here.")
    who = Who(warband=seat, warrior=warrior)
    ready = number is not None and warrior is not None
    slip.offer("send", "Give the credit", Credit(deed=number or 0, who=who) if ready else None)


def correct(slip: Slip[Battle]) -> None:
    slip.title = "CORRECT A REPORT"
    slip.say("Corrections are posted for all to see. A roll that has been shown stands.")
    mistakes: dict[int, tuple[str, StrikeCasualty | StrikeRout]] = {}
    for seat, warband in enumerate(slip.battle.warbands):
        for fallen in warband.casualties:
            who = slip.names.who_label(Who(warband=seat, warrior=fallen.warrior))
            by = f", by {slip.names.who_label(fallen.by)}" if fallen.by else ""
            report = StrikeCasualty(warband=seat, casualty=fallen.id)
            mistakes[fallen.id] = (f"Out of action: {who}{by}", report)
    mistakes = dict(sorted(mistakes.items(), reverse=True))
    # Seats are below every id, so the two share one menu.
    routs = (StrikeRout(warband=seat) for seat in slip.battle.seating)
    for strike in (each for each in routs if each.allowed(slip.battle)):
        mistakes = {
            strike.warband: (f"Rout: {slip.names.label(strike.warband)}", strike)
        } | mistakes

    options = {number: label for number, (label, _) in list(mistakes.items())[: 3 * LATEST]}
    if options:
        number = slip.pick("m", "Which report was mistaken?", options)
        slip.offer("send", "Take it back", None if number is None else mistakes[number][1])
    slip.add(opener("whose_turn", "Whose turn…"), opener("credit", "Who did it…"))
    if len(slip.battle.seating) > 2:
        slip.add(opener("seating", "Seating…"))
