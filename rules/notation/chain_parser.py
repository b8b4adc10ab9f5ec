"""Reads a chain's stages: hit 3+ wound 4+, or 3+ to hit, or just 3+ 4+ 5+."""

from rules.notation.modifiers import check_it_ends, check_unmodified, read_reroll, sees_reroll
from rules.notation.pools import Chain, Comparison, Pool, Stage
from rules.notation.reader import END, NUMBER, STAGES, WORD, Reader, Token

_BETWEEN = (",", "/", "then", "and")


def sees_chain(reader: Reader, pool: Pool, *, named_only: bool) -> bool:
    """A lone 4+ is a count. It starts a chain only with a name, or with another stage after it."""
    if _named_at(reader, 0):
        # The save of "d20 save" or "d20 saving throw" is a label.
        return pool.die.name != "d20" or reader.peek(1).kind not in (WORD, ";", END)
    if named_only or not (reader.sees(NUMBER) and reader.peek(1).kind == "+"):
        return False
    start = reader.place
    reader.place += 2
    while sees_reroll(reader):
        read_reroll(reader, pool.die, None, misses=Comparison.of("=", 1))
    more = _sees_stage(reader) or reader.peek(reader.peek().text == "to").kind in STAGES
    reader.place = start
    return more


def _named_at(reader: Reader, ahead: int) -> bool:
    ahead += reader.peek(ahead).text in _BETWEEN
    if reader.peek(ahead).text == "to":
        # With no number, "to hit" is a label.
        return reader.peek(ahead + 1).kind in STAGES and reader.peek(ahead + 2).kind in (
            NUMBER,
            "on",
        )
    return reader.peek(ahead).kind in STAGES


def _sees_stage(reader: Reader) -> bool:
    ahead = int(reader.peek().text in _BETWEEN)
    number, plus, after, further = (reader.peek(ahead + step).kind for step in range(4))
    return _named_at(reader, 0) or (
        (number, plus) == (NUMBER, "+") and (after != NUMBER or further == "+") and after != "d"
    )


def read_chain(reader: Reader, pool: Pool, first: Token) -> Chain:
    if not pool.die.numbered:
        reader.refuse("A chain needs ordinary dice, as in 10d6 hit 3+ wound 4+.", first)
    stages: list[Stage] = []
    while not stages or _sees_stage(reader):
        reader.take_word(*_BETWEEN)
        first = reader.peek()
        usual = STAGES[min(STAGES.index(stages[-1].name) + 1, len(STAGES) - 1) if stages else 0]
        name, need = _name_and_need(reader, usual)
        reroll = None
        while sees_reroll(reader):
            reroll = read_reroll(reader, pool.die, reroll, misses=Comparison.of("<", need))
        check_unmodified(reader)
        stages.append(Stage(name, need, reroll))
        check_it_ends(reader, stages[-1].pool(1, pool.die), first)
    return Chain(pool.count, pool.die, tuple(stages), pool.rolled_for)


def _name_and_need(reader: Reader, usual: str) -> tuple[str, int]:
    reader.take_word("to")
    if name := reader.take(*STAGES):
        reader.take("on", ":", ">=")
    need = reader.number(f"Say what each die needs, as in {name} 4+.")
    reader.take_word("+", "s")
    # Wargamers write special saves as 4++ and 5+++.
    while reader.joined and reader.sees("+") and reader.peek(1).kind != NUMBER:
        reader.take("+")
    if not name and (reader.take_word("to") or reader.sees(usual) or reader.peek(1).kind != NUMBER):
        name = reader.take(*STAGES)
    return name or usual, need
