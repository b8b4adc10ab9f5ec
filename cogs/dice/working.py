"""One result with every die shown: successes underlined, dropped and rerolled dice struck out."""

from bot.kit.text import counted
from cogs.dice.reading import number, rerolling
from rules.notation.expression import Roll
from rules.notation.pools import FUDGE, Chain, Pool, Stage
from rules.notation.rolling import Result, ThrownPool

_FUDGE_FACE = {-1: "−", 0: "0", 1: "+"}.__getitem__


def working(what: Roll, result: Result) -> str:
    stages = ""
    shown = []
    for thrown in result.thrown:
        if isinstance(thrown, ThrownPool):
            shown.append(f"{thrown.pool.die.name} " * thrown.pool.rolled_for + _dice(thrown))
        else:
            stages += "".join(map(_stage, thrown.chain.stages, thrown.stages))
            shown.append(" → " * thrown.chain.rolled_for + str(thrown.total))
    total = f"**{outcome(what, result.total)}**"
    if what.test:
        verdict = "passed" if result.total in what.test else "failed"
        total += f" · **{verdict}**, against {number(what.test.number)}"
    if not shown:
        return f"No dice, only sums: {total}"
    if isinstance(what.expression, Chain):
        return f"{stages}{total}"
    return f"{stages}🎲 {what.pattern.format(*shown)} = {total}"


def outcome(what: Roll, total: int) -> str:
    """The total, with what it counts if it is a count."""
    whole = what.counted
    if isinstance(whole, Pool):
        return counted(total, "success", "successes").replace("-", "−")
    if isinstance(whole, Chain):
        names = [stage.name for stage in whole.stages]
        noun = "hit" if "hit" in names and "wound" not in names else "wound"
        return counted(total, f"unsaved {noun}" if whole.stages[-1].is_save else noun)
    return number(total)


def stage_name(stage: Stage) -> str:
    return f"{'FNP' if stage.name == 'fnp' else stage.name.capitalize()} {stage.need}+"


def _stage(stage: Stage, thrown: ThrownPool) -> str:
    rerolls = f", {rerolling(stage.reroll)}" if stage.reroll else ""
    passed = f"{thrown.total} saved" if stage.is_save else counted(thrown.total, stage.name)
    return f"{stage_name(stage)}{rerolls} 🎲 {_dice(thrown)} {passed}\n"


def _dice(thrown: ThrownPool) -> str:
    pool = thrown.pool
    faces = list(map(_FUDGE_FACE if pool.die is FUDGE else str, thrown.values))
    if pool.success:
        for place, value in enumerate(thrown.values):
            if value in pool.success and place not in thrown.dropped:
                faces[place] = f"__{faces[place]}__"
    for place in thrown.histories:
        faces[place] = _history(thrown, place)
    for place in thrown.dropped:
        faces[place] = f"~~{faces[place]}~~"
    return f"[{', '.join(faces)}]"


def _history(thrown: ThrownPool, place: int) -> str:
    """As in ~~1~~→6!+4. A dropped die is struck out whole, so it has no marks inside."""
    pool, marked = thrown.pool, place not in thrown.dropped
    parts = []
    for face, rerolled in thrown.histories[place]:
        text = _FUDGE_FACE(face) if pool.die is FUDGE else str(face)
        if rerolled:
            parts.append(f"~~{text}~~→" if marked else f"{text}→")
        else:
            counts = marked and pool.success is not None and face in pool.success
            parts.append(f"__{text}__!+" if counts else f"{text}!+")
    return "".join(parts).removesuffix("!+")
