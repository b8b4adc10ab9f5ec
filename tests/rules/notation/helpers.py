from rules.core import ScriptedDice
from rules.notation.parser import parse
from rules.notation.rolling import roll


def read(text):
    return "; ".join(what.text for what in parse(text))


def total(text, *faces):
    """The result with these faces, all of which must be used."""
    dice = ScriptedDice(*faces)
    [what] = parse(text)
    [result] = roll(what, dice)
    assert not dice.left
    return result.total


WORDS = "d D dF d% d66 2d6 10d6 d20 4d6 1d1 1d2 kh kl dh dl k r ro t x hit wound save on r1 ro1 kh1"
SIGNS = ">= <= !! 4+ 3+ 9999 1000000"
PIECES = [*WORDS.split(), *SIGNS.split(), *"0123456789!+-−–*×/();,.<>=６²é🎲@`\n\u200b\ud800   "]


def scribble(random):
    """Notation with a few slips in it, so that some of it is legal and the rest nearly so."""
    pieces = random.choice(["2d6 + 1", "6 x 4d6 kh3", "10d6 hit 3+ save 5+", "( d4 ! ) / d2", ""])
    pieces = pieces.split()
    for _ in range(random.randint(1, 4)):
        pieces.insert(random.randint(0, len(pieces)), random.choice(PIECES))
    return random.choice(["", " "]).join(pieces)
