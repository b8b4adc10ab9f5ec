"""Reads what pools, chains and tests share: comparisons and rerolls."""

from rules.notation.limits import chance_to_explode, chance_to_reroll
from rules.notation.pools import Comparison, Die, Pool, Reroll
from rules.notation.reader import END, NUMBER, STAGES, Reader, Token

DICE = ("d", "df")
SIGNS = (">=", "<=", ">", "<", "=")


def read_comparison(reader: Reader, if_missing: str) -> Comparison:
    sign = reader.take(*SIGNS) or "="
    negative = reader.take("-")
    number = reader.number(if_missing)
    if sign == ">=" and reader.peek(1).kind in (END, ";"):
        reader.take("+")
    return Comparison.of(sign, -number if negative else number)


def sees_need(reader: Reader) -> bool:
    """Sees 4+, where the plus adds nothing on."""
    follows = reader.peek(2).kind
    return (
        reader.sees(NUMBER) and reader.peek(1).kind == "+" and follows not in (NUMBER, "(", *DICE)
    )


def sees_reroll(reader: Reader) -> bool:
    return reader.sees("r", "ro") or reader.peek(reader.sees(",")).kind == "reroll"


def read_reroll(
    reader: Reader, die: Die, earlier: Reroll | None, misses: Comparison | None = None
) -> Reroll:
    """Spelt out, a reroll is made once, as at a wargames table."""
    reader.take(",")
    first = reader.peek()
    word = reader.take("r", "ro", "reroll")
    missing = "Say which faces to reroll, as in r1, ro1 or r<3."
    if word != "reroll":
        tests = [read_comparison(reader, missing)]
    elif misses and reader.take_word("misses", "fails", "failures", "failed"):
        if reader.last.text == "failed" and reader.peek(1).kind not in (NUMBER, "on"):
            reader.take(*STAGES)
        tests = [misses]
    else:
        tests = [_faces(reader, missing)]
        while reader.peek().text in ("and", "&", ",") and reader.peek(2).text == "s":
            reader.place += 1
            tests.append(_faces(reader, missing))
        reader.take_word("once")
    if not all(die.faces_meeting([test]) for test in tests):
        reader.refuse(f"A {die.name} never shows that, so nothing would be rerolled.", first)
    if earlier and earlier.once != (word != "r"):
        reader.refuse("Use r (reroll until it stops) or ro (reroll once), but not both.", first)
    return Reroll((*(earlier.tests if earlier else ()), *tests), word != "r")


def _faces(reader: Reader, if_missing: str) -> Comparison:
    if reader.take_word("ones"):
        return Comparison.of("=", 1)
    test = read_comparison(reader, if_missing)
    if reader.peek(1).text == "s":
        reader.take("'", "’")
    reader.take_word("s")
    return test


def check_unmodified(reader: Reader) -> None:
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


def check_it_ends(reader: Reader, pool: Pool, first: Token) -> None:
    if pool.reroll and not pool.reroll.once and chance_to_reroll(pool) == 1:
        reader.refuse(
            "Every face would be rerolled, so it would never end. "
            "Leave a face out, or reroll once with ro.",
            first,
        )
    if chance_to_explode(pool) >= 1:
        reader.refuse("Every throw would explode, so it would never end. Leave out the !.", first)
