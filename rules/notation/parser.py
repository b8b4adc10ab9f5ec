"""Reads dice notation. All of the text is understood, or it is refused with the place marked."""

from functools import lru_cache
from typing import NoReturn

from rules.core import Refusal
from rules.notation import limits
from rules.notation.expression import Arithmetic, Bracket, Expression, Negative, Roll
from rules.notation.pool_parser import DICE, SIGNS, read_pool
from rules.notation.reader import END, NUMBER, STAGES, WORD, Reader

_ADDING = {"+": "+", "-": "−"}
_MULTIPLYING = {"*": "×", "×": "×", "x": "×", "/": "/"}

_ADVICE = {
    WORD: "That is not dice notation. A roll looks like 2d6+1, and words go in its label.",
    END: "Something is missing here: a number, or dice such as 2d6.",
    ")": "This bracket closes nothing. Take it out, or open one before it.",
    ".": "Use whole numbers. For one and a half times, write *3/2.",
    ",": "Split rolls with ; and write numbers whole, without commas.",
    **dict.fromkeys(
        (NUMBER, "(", *DICE),
        "Put + - * or / before this, or ; to start another roll. To count dice, write 10d6 4+.",
    ),
    **dict.fromkeys(
        (*SIGNS, "t"),
        "A comparison counts single dice, so it goes straight after them: 10d6>=4. "
        "For the chance of a total, use /odds with a target.",
    ),
    **dict.fromkeys(
        ("kh", "kl", "dh", "dl", "r", "ro", "!"), "This goes straight after dice, as in 4d6kh3+2."
    ),
    **dict.fromkeys(STAGES, "A chain starts with plain dice: 10d6 hit 3+ ro1 wound 4+ save 5+."),
}
_ADVANTAGE = "For advantage write 2d20kh1, and for disadvantage 2d20kl1."


@lru_cache(maxsize=256)
def parse(text: str) -> tuple[Roll, ...]:
    if len(text) > limits.MOST_CHARACTERS:
        raise Refusal(
            f"That is {len(text):,} characters long, and the limit is {limits.MOST_CHARACTERS}. "
            "Split it into several rolls."
        )
    reader = Reader(text)
    rolls = []
    while not reader.sees(END):
        if not reader.take(";"):
            rolls.append(_roll(reader))
    if not rolls:
        raise Refusal("Say which dice to roll, such as 2d6+1.")
    limits.check(rolls)
    return tuple(rolls)


def _roll(reader: Reader) -> Roll:
    repeats = 1
    if _sees_repeats(reader):
        repeats = reader.number()
        if repeats == 0:
            reader.refuse("Roll it at least once.", reader.last)
        reader.take("x", "×")
    expression = _sum(reader, 0)
    # Phones end a line with a full stop unasked.
    if reader.peek(1).kind == END:
        reader.take(".")
    if not reader.sees(";", END):
        _refuse_stray(reader)
    return Roll(expression, repeats)


def _sees_repeats(reader: Reader) -> bool:
    """A leading `6x` or `6× ` repeats dice. Anywhere else, either sign multiplies."""
    number, times, following = (reader.peek(ahead) for ahead in range(3))
    spaced_as_repeat = number.end == times.start and times.end < following.start
    if number.kind != NUMBER or not (times.kind == "x" or (times.kind == "×" and spaced_as_repeat)):
        return False
    ahead = 2
    while reader.peek(ahead).kind not in (*DICE, ";", END):
        ahead += 1
    return reader.peek(ahead).kind in DICE


def _sum(reader: Reader, depth: int) -> Expression:
    first = _product(reader, depth)
    rest = []
    while sign := reader.take(*_ADDING):
        rest.append((_ADDING[sign], _product(reader, depth)))
    return Arithmetic(first, tuple(rest)) if rest else first


def _product(reader: Reader, depth: int) -> Expression:
    first = _signed(reader, depth)
    rest = []
    while reader.sees(*_MULTIPLYING):
        sign = reader.peek()
        reader.take(sign.kind)
        operand = _signed(reader, depth)
        if sign.kind == "/" and operand == 0:
            reader.refuse("That would divide by zero.", sign)
        rest.append((_MULTIPLYING[sign.kind], operand))
    return Arithmetic(first, tuple(rest)) if rest else first


def _signed(reader: Reader, depth: int) -> Expression:
    negative = False
    while sign := reader.take(*_ADDING):
        negative ^= sign == "-"
    term = _term(reader, depth)
    return Negative(term) if negative else term


def _term(reader: Reader, depth: int) -> Expression:
    if reader.peek(1 if reader.sees(NUMBER) else 0).kind in DICE:
        return read_pool(reader)
    if reader.sees(NUMBER):
        return reader.number()
    if not reader.take("("):
        if reader.sees(";", ")", *_MULTIPLYING):
            reader.refuse(_ADVICE[END])
        _refuse_stray(reader)
    if depth == limits.MOST_BRACKETS:
        reader.refuse(f"Brackets can go {limits.MOST_BRACKETS} deep at most.", reader.last)
    inside = _sum(reader, depth + 1)
    if reader.sees(";", END):
        reader.refuse("A bracket is still open. Close it with ).")
    if not reader.take(")"):
        _refuse_stray(reader)
    return Bracket(inside)


def _refuse_stray(reader: Reader) -> NoReturn:
    stray = reader.peek()
    if stray.text in ("adv", "advantage", "dis", "disadv", "disadvantage"):
        reader.refuse(_ADVANTAGE)
    reader.refuse(_ADVICE.get(stray.kind, _ADVICE[WORD]))
