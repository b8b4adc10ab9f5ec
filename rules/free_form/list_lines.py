"""What one line of an army list says, as list builders export it and as people post it."""

import re
from typing import Literal, NamedTuple

from rules.core.typed import name_key

Role = Literal["entry", "bare", "heading", "subtotal", "total", "limit", "cost", "fault"]


class Line(NamedTuple):
    role: Role
    """A "bare" number has no "pts" after it. A "cost" belongs to a name on an earlier line."""
    name: str
    """For a "fault", what is wrong."""
    cost: int = 0
    number: int = 0
    depth: int = 0


_UNIT = r"(?:pts?|points?|punkte|pkt|puntos|punti|p\b)"
_PLAIN = r"\d{1,3}(?:,\d{3}){1,2}|\d{1,6}"
_GROUPED = rf"\d{{1,3}}[ .']\d{{3}}|{_PLAIN}"
"""Taken only where the number stands apart, since `Marines 10 170pts` is not 10,170."""

# A cost starts only after a separator, so no stretch of a line is scanned more than twice.
_LAST = re.compile(rf"(?i)(?:^|[\s:=(\[-])({_PLAIN}) ?{_UNIT}[.)\]]?$")
_APART = re.compile(rf"(?i)(?:^|[:=] ?|\b(?:total|limit) )({_GROUPED}) ?{_UNIT}\.?$")
_BRACKETED = re.compile(
    rf"(?i)[(\[](?:-?\d{{1,3}} ?(?:pl|pp|cp), ?){{0,2}}(\+?)({_GROUPED}) ?{_UNIT}( limit)?"
    r"(?:, ?-?\d{1,3} ?(?:pl|pp|cp)){0,2}[)\]]"
)
_FIRST = re.compile(rf"(?i)({_PLAIN}) ?{_UNIT}\b[ :.-]+(?!each\b|per\b)(\D.*)")
_OUT_OF = re.compile(
    rf"(?i)(?:^|[ :(\[])({_PLAIN}) ?(?:{_UNIT} ?)?(?:/|of|out of) ?({_GROUPED}) ?({_UNIT})?[)\]]?$"
)
_BARE = re.compile(rf" [(\[]({_GROUPED})[)\]]$|(?:[ :=|;]|(?<!\d),)([1-9]\d{{1,2}}|1\d{{3}})$")
_BARE_WITHIN = re.compile(r" [(\[]([1-9]\d{1,3})[)\]]")
_BARE_FIRST = re.compile(r"([1-9]\d{1,3}) - ((?:\d{1,3}x? )?\D.*)")
_LABELLED = re.compile(rf"([^:=]{{1,30}}?)[ :=-]+({_GROUPED})")
_LOOKS_PRICED = re.compile(rf"(?i)\d ?(?:(?:pts?|points|ppm)\b|{_UNIT}[.)\]]?$)")
_WORKING = re.compile(rf"(?i)(?:@|\b\d+ ?[+x×*]) ?\d+ ?{_UNIT}[.)\]]?$|{_UNIT}[)\]] ?[x×*] ?\d+$")
"""A cost that is left to be worked out, as in `10 Spearmen @ 9pts`."""
_MARKUP = re.compile(r"(?i)\[/?(?:b|i|u|size|color|list|\*)(?:=[#\w]{1,9})?\]|__|^[.◦ ]+|^> ")
_HEADING = re.compile(r"\+\+|#|==|\+ .* \+")
_NOT_A_COST = re.compile(
    r"(?i)(?:exported|created|generated) (?:with|by)|(?:app|data|version|drops|wounds|models|"
    r"units|number of \w+|special rules|allies|regiment|cp|command points|power level)\b[ :]*\S*$"
    r"|special rules:|app:"
)
_LEFT_OVER = re.compile(r"(?i)(?:points? )?(?:remaining|unspent|left|spare)(?: points?)?")
_TOTAL = re.compile(
    r"(?:grand|army|list|roster)?(?:points?)?total(?:army)?(?:points?|cost|pts)?|"
    r"|sum|overall|altogether|inall|(?:points?|pts)?(?:used|spent)|gesamt(?:punkte)?|summe|totale"
)
_LIMIT = re.compile(
    r"(?:points?|pts|army|game)?(?:limit|max|maximum|budget|cap|allowed|allowance)(?:points?)?"
    r"|(?:battle|game|army)size.*|\d?(?:combatpatrol|incursion|strikeforce|onslaught)"
)
_COST = re.compile(r"(?:unit|points?)?(?:cost|value)|points|pts")


def read_line(text: str) -> list[Line]:
    """Nothing for a line with no number that matters; two for one such as `1980/2000 pts`."""
    text = _MARKUP.sub("", text).strip()
    heading = bool(_HEADING.match(text))
    text = text.strip("+#=| ") if heading or text.startswith(("+ ", "|")) else text
    if (shared := _OUT_OF.search(text)) and (shared[3] or "total" in text.lower()):
        return [Line("total", "", _number(shared[1])), Line("limit", "", _number(shared[2]))]
    line = _priced(text) or _unpriced(text)
    if line is None or line.role == "fault":
        return [line] if line else []
    if _LEFT_OVER.fullmatch(line.name):
        return []
    return [line._replace(role=_role(line, heading=heading))]


def _priced(text: str) -> Line | None:
    if _WORKING.search(text):
        return Line("fault", "end the line with what they cost in all")
    if boxed := _BRACKETED.search(text):
        name, rest = _name(text[: boxed.start()]), text[boxed.end() :]
        # After a colon comes the wargear, whose costs are part of the unit's.
        if _LOOKS_PRICED.search(name) or (_LOOKS_PRICED.search(rest) and rest[0] != ":"):
            return Line("fault", "it has two costs")
        role: Role = "limit" if boxed[3] else "entry"
        return Line(role, name, _number(boxed[2]), depth=len(boxed[1]))
    if price := _APART.search(text) or _LAST.search(text):
        before = text[: price.start(1)]
        if before == "-" or before.endswith(" -"):
            return Line("fault", "the cost looks negative")
        if _LOOKS_PRICED.search(name := _name(before.rstrip("(["))):
            return Line("fault", "it has two costs")
        return Line("entry", name, _number(price[1]))
    if (first := _FIRST.fullmatch(text)) and not _LOOKS_PRICED.search(first[2]):
        return Line("entry", first[2], _number(first[1]))
    if _LOOKS_PRICED.search(text):
        return Line("fault", "the cost must be a whole number, and end the line")
    return None


def _unpriced(text: str) -> Line | None:
    if labelled := _LABELLED.fullmatch(text):
        line = Line("bare", labelled[1], _number(labelled[2]))
        if _role(line, heading=False) != "bare":
            return line
    if _NOT_A_COST.match(text):
        return None
    if (bare := _BARE.search(text)) and (name := _name(text[: bare.start()])):
        return Line("bare", name, _number(bare[1] or bare[2]))
    if (bare := _BARE_WITHIN.search(text)) and (name := _name(text[: bare.start()])):
        return Line("bare", name, int(bare[1]))
    if re.match(r"[1-9]\d\d [^\W\d]", text):
        return Line("fault", "its number may be a cost. Add pts if it is")
    first = _BARE_FIRST.fullmatch(text)
    return Line("bare", first[2], int(first[1])) if first else None


def _role(line: Line, *, heading: bool) -> Role:
    key = name_key(line.name)
    if line.role == "limit" or _LIMIT.fullmatch(key):
        return "limit"
    if _TOTAL.fullmatch(key):
        return "total"
    if key.endswith("total") or key.startswith("subtotal"):
        return "subtotal"
    return "cost" if _COST.fullmatch(key) else "heading" if heading else line.role


def _name(text: str) -> str:
    return text.rstrip(" -:=.+|")


def _number(text: str) -> int:
    return int(re.sub(r"\D", "", text))
