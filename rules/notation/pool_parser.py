"""Reads one pool: its die, then its modifiers or its chain."""

from dataclasses import replace

from rules.notation.limits import MOST_SIDES, chance_to_explode, chance_to_reroll
from rules.notation.pools import (
    D66,
    FUDGE,
    PERCENTILE,
    Chain,
    Comparison,
    Die,
    Pool,
    Reroll,
    Selection,
    Stage,
)
from rules.notation.reader import END, NUMBER, STAGES, Reader, Token

DICE = ("d", "df")
SIGNS = (">=", "<=", ">", "<", "=")


def read_pool(reader: Reader) -> Pool | Chain:
    first = reader.peek()
    count = reader.number() if reader.sees(NUMBER) else 1
    pool = Pool(count, _die(reader))
    if _sees_stage(reader):
        return _chain(reader, pool, first)
    while modified := _modifier(reader, pool):
        pool = modified
    _check_it_ends(reader, pool, first)
    return pool


def _die(reader: Reader) -> Die:
    first = reader.peek()
    if reader.take(*DICE) == "df":
        return FUDGE
    if reader.take("%"):
        return PERCENTILE
    if reader.peek().text == "f" and reader.take(reader.peek().kind):
        return FUDGE
    sides = reader.number("A die needs its number of sides, as in d6, d% or dF.")
    if reader.last.text == "00":
        return PERCENTILE
    if sides == 0:
        reader.refuse("A die needs at least one side.", first)
    if sides > MOST_SIDES:
        reader.refuse(f"A die can have {MOST_SIDES:,} sides at most.", first)
    return D66 if sides == 66 else Die.with_sides(sides)


def _modifier(reader: Reader, pool: Pool) -> Pool | None:
    first = reader.peek()
    if reader.sees("r", "ro"):
        return replace(pool, reroll=_reroll(reader, pool.die, pool.reroll))
    if reader.take("!"):
        if pool.explodes:
            reader.refuse("One ! is enough: an exploding die already adds up its throws.", first)
        if pool.die is FUDGE:
            reader.refuse("Fudge dice do not explode. Leave out the !.", first)
        if reader.sees("=") and reader.joined:
            reader.refuse("There is no != here. Count dice with =, <, <=, > or >=.", first)
        return replace(pool, explodes=True)
    # 4d6d1 drops a die, but with a space the d may be a second roll.
    if reader.sees("kh", "kl", "dh", "dl") or (reader.sees("d") and reader.joined):
        return replace(pool, selections=(*pool.selections, _selection(reader, pool)))
    if success := _success(reader):
        if pool.success:
            reader.refuse(
                "Dice are counted only once. For stages, write 10d6 hit 3+ wound 4+ save 5+.", first
            )
        if not pool.die.faces_meeting([success]):
            reader.refuse(
                f"This counts single dice, and a {pool.die.name} never shows that. "
                "For the chance of a total, use /odds with a target.",
                first,
            )
        return replace(pool, success=success)
    return None


def _reroll(reader: Reader, die: Die, earlier: Reroll | None) -> Reroll:
    first = reader.peek()
    once = reader.take("r", "ro") == "ro"
    test = _comparison(reader, "Say which faces to reroll, as in r1, ro1 or r<3.")
    if not die.faces_meeting([test]):
        reader.refuse(f"A {die.name} never shows that, so nothing would be rerolled.", first)
    if earlier and earlier.once != once:
        reader.refuse("Use r (reroll until it stops) or ro (reroll once), but not both.", first)
    return Reroll((*earlier.tests, test) if earlier else (test,), once)


def _selection(reader: Reader, pool: Pool) -> Selection:
    first = reader.peek()
    if reader.take("d"):
        selection = Selection("dl", reader.number("Say how many dice to drop, as in 4d6dl1."))
    else:
        reader.take(first.kind)
        numbered = reader.sees(NUMBER) and (reader.joined or not _sees_need(reader))
        selection = Selection(first.kind, reader.number() if numbered else 1)
    left = len(pool.kept)
    if selection.number > left:
        verb = "keep" if selection.word.startswith("k") else "drop"
        reader.refuse(f"You cannot {verb} {selection.number:,} of {left:,} dice.", first)
    if not selection.of(pool.kept):
        reader.refuse("That would leave no dice. Keep at least one.", first)
    return selection


def _success(reader: Reader) -> Comparison | None:
    missing = "Say what each die needs, as in 10d6>=4."
    if reader.sees(*SIGNS):
        return _comparison(reader, missing)
    if reader.take("t"):
        return Comparison.of(">=", reader.number(missing))
    if _sees_need(reader):
        need = reader.number()
        reader.take("+")
        _check_unmodified(reader)
        return Comparison.of(">=", need)
    return None


def _sees_need(reader: Reader) -> bool:
    """Sees 4+, where the plus adds nothing on."""
    follows = reader.peek(2).kind
    return (
        reader.sees(NUMBER) and reader.peek(1).kind == "+" and follows not in (NUMBER, "(", *DICE)
    )


def _comparison(reader: Reader, if_missing: str) -> Comparison:
    sign = reader.take(*SIGNS) or "="
    negative = reader.take("-")
    number = reader.number(if_missing)
    if sign == ">=" and reader.peek(1).kind in (END, ";"):
        reader.take("+")
    return Comparison.of(sign, -number if negative else number)


def _sees_stage(reader: Reader) -> bool:
    return reader.peek(1 if reader.sees(",") else 0).kind in STAGES


def _chain(reader: Reader, pool: Pool, first: Token) -> Chain:
    if not pool.die.numbered:
        reader.refuse("A chain needs ordinary dice, as in 10d6 hit 3+ wound 4+.", first)
    stages = []
    while _sees_stage(reader):
        reader.take(",")
        first = reader.peek()
        reader.take(*STAGES)
        reader.take("on", ":", ">=")
        need = reader.number(f"Say what each die needs, as in {first.kind} 4+.")
        reader.take("+")
        # Wargamers write special saves as 4++ and 5+++.
        while reader.joined and reader.sees("+") and reader.peek(1).kind != NUMBER:
            reader.take("+")
        reroll = None
        while reader.sees("r", "ro"):
            reroll = _reroll(reader, pool.die, reroll)
        _check_unmodified(reader)
        stages.append(Stage(first.kind, need, reroll))
        _check_it_ends(reader, stages[-1].pool(1, pool.die), first)
    return Chain(pool.count, pool.die, tuple(stages))


def _check_unmodified(reader: Reader) -> None:
    """A wargamer's `4+ −1` changes each die, where arithmetic would change the count."""
    first = reader.peek()
    if reader.sees("+", "-") and reader.peek(1).kind == NUMBER and reader.peek(2).kind not in DICE:
        reader.take(first.kind)
        reader.take(NUMBER)
        reader.refuse(
            "To modify each die, change what it needs: 4+ at −1 is 5+. "
            "To change the count, put the roll in brackets first.",
            first,
        )


def _check_it_ends(reader: Reader, pool: Pool, first: Token) -> None:
    if pool.reroll and not pool.reroll.once and chance_to_reroll(pool) == 1:
        reader.refuse(
            "Every face would be rerolled, so it would never end. "
            "Leave a face out, or reroll once with ro.",
            first,
        )
    if chance_to_explode(pool) == 1:
        reader.refuse("Every throw would explode, so it would never end. Leave out the !.", first)
