"""Reads one pool: its die, and then its modifiers."""

from dataclasses import replace

from rules.notation.chain_parser import read_chain, sees_chain
from rules.notation.limits import MOST_SIDES
from rules.notation.modifiers import (
    DICE,
    SIGNS,
    check_it_ends,
    check_unmodified,
    read_comparison,
    read_reroll,
    sees_need,
    sees_reroll,
)
from rules.notation.pools import D66, FUDGE, PERCENTILE, Chain, Comparison, Die, Pool, Selection
from rules.notation.reader import NUMBER, WORD, Reader

__all__ = ["DICE", "SIGNS", "read_pool"]

_ENDS = {"highest": "h", "best": "h", "lowest": "l", "worst": "l"}


def read_pool(reader: Reader, *, counting: bool = True, fewest: int | None = None) -> Pool | Chain:
    """Unless `counting`, a comparison is left unread. `fewest` is of a count that is rolled for."""
    first = reader.peek()
    count = reader.number() if reader.sees(NUMBER) else 1
    pool = Pool(count if fewest is None else fewest, _die(reader), rolled_for=fewest is not None)
    if sees_chain(reader, pool, named_only=not counting):
        return read_chain(reader, pool, first)
    while modified := _modifier(reader, pool) or (_count(reader, pool) if counting else None):
        pool = modified
    check_it_ends(reader, pool, first)
    if pool.failure and not pool.success:
        reader.refuse("Say which faces succeed as well, as in 5d10>7f1.", first)
    if pool.explodes and (pool.least, pool.most) != (None, None):
        reader.refuse("Dice can explode, or have a minimum or maximum, but not both.", first)
    return pool


def _die(reader: Reader) -> Die:
    first = reader.peek()
    if reader.take(*DICE) == "df":
        return FUDGE
    if reader.take("%"):
        return PERCENTILE
    if reader.take("f"):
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
    if sees_reroll(reader):
        counts_high = pool.success and pool.success.sign in (">", ">=")
        misses = Comparison.of("<", int(pool.success.low)) if pool.success and counts_high else None
        return replace(pool, reroll=read_reroll(reader, pool.die, pool.reroll, misses))
    if reader.sees("!", "e", "ie"):
        return _exploding(reader, pool)
    if reader.sees("mi", "ma") and reader.peek(1).kind == NUMBER:
        word, face = reader.take("mi", "ma"), reader.number()
        if face not in pool.die.faces:
            reader.refuse(f"A {pool.die.name} has no such face.", first)
        return replace(pool, least=face) if word == "mi" else replace(pool, most=face)
    # 4d6d1 drops a die, but with a space the d may be a second roll.
    drops = first.text == "d" and reader.joined
    spelt_out = first.text in ("keep", "drop") and reader.peek(1).text in ("the", *_ENDS)
    if reader.sees("kh", "kl", "dh", "dl") or drops or spelt_out:
        return replace(pool, selections=(*pool.selections, _selection(reader, pool)))
    return None


def _exploding(reader: Reader, pool: Pool) -> Pool:
    """A comparison after it says what explodes, except after the ! of dice not yet counted."""
    first, apart = reader.peek(), not reader.joined
    word = reader.take("!", "e", "ie")
    if word == "!" and apart and reader.sees(WORD):
        reader.refuse("To explode the dice, write 2d6! with no space. A label follows a #.", first)
    if pool.explodes:
        reader.refuse("One ! is enough: an exploding die already adds up its throws.", first)
    if pool.die is FUDGE:
        reader.refuse("Fudge dice do not explode. Leave out the !.", first)
    if word == "!" and reader.sees("=") and reader.joined:
        reader.refuse("There is no != here. Count dice with =, <, <=, > or >=.", first)
    face_named = reader.sees(NUMBER) and not sees_need(reader)
    compared = reader.sees(*SIGNS) and (word != "!" or pool.success)
    if not reader.joined or not (face_named or compared):
        return replace(pool, explodes=True)
    test = read_comparison(reader, "Say which faces explode, as in e6 or e>=5.")
    if word == "ie" and face_named:
        test = Comparison.of(">=", test.number)
    if not (faces := pool.die.faces_meeting([test])):
        reader.refuse(f"A {pool.die.name} never shows that, so nothing would explode.", first)
    just_the_top = faces == 1 and pool.die.faces[-1] in test
    return replace(pool, explodes=True, explodes_on=None if just_the_top else test)


def _selection(reader: Reader, pool: Pool) -> Selection:
    first = reader.peek()
    if reader.take("d"):
        selection = Selection("dl", reader.number("Say how many dice to drop, as in 4d6dl1."))
    else:
        word = reader.take("kh", "kl", "dh", "dl") or _spelt_out(reader)
        numbered = reader.sees(NUMBER) and (reader.joined or not sees_need(reader))
        selection = Selection(word, reader.number() if numbered else 1)
    left = len(pool.kept)
    if selection.number > left:
        verb = "keep" if selection.word.startswith("k") else "drop"
        reader.refuse(f"You cannot {verb} {selection.number:,} of {left:,} dice.", first)
    if not selection.of(pool.kept):
        reader.refuse("That would leave no dice. Keep at least one.", first)
    return selection


def _spelt_out(reader: Reader) -> str:
    verb = "k" if reader.take_word("keep", "drop") == "keep" else "d"
    reader.take_word("the")
    return verb + _ENDS[reader.take_word(*_ENDS) or reader.refuse("Say highest or lowest.")]


def _count(reader: Reader, pool: Pool) -> Pool | None:
    first = reader.peek()
    if reader.take("f"):
        failure = read_comparison(reader, "Say which faces fail, as in 5d10>7f1.")
        if pool.failure or not pool.die.faces_meeting([failure]):
            reader.refuse("Name the faces that fail just once, as in 5d10>7f1.", first)
        return replace(pool, failure=failure)
    if not (success := _success(reader)):
        return None
    if pool.success:
        reader.refuse(
            "Dice are counted only once. For stages, write 10d6 hit 3+ wound 4+ save 5+.", first
        )
    if not pool.die.faces_meeting([success]):
        reader.refuse(
            f"This counts single dice, and a {pool.die.name} never shows that. "
            "To test a total, end the roll with it, as in 2d6+1 total>=8.",
            first,
        )
    return replace(pool, success=success)


def _success(reader: Reader) -> Comparison | None:
    missing = "Say what each die needs, as in 10d6>=4."
    if reader.take("cs") or reader.sees(*SIGNS):
        return read_comparison(reader, missing)
    if word := reader.take("t", "tl"):
        return Comparison.of(">=" if word == "t" else "<=", reader.number(missing))
    if sees_need(reader):
        need = reader.number()
        reader.take("+")
        check_unmodified(reader)
        return Comparison.of(">=", need)
    return None
