import pytest

from bot.kit.cards import Press
from cogs.free_form.panels.list_report import check_form, decode
from rules.core import Refusal

BAD = "Rhino (35pts)\nSquad 170 pts\nTotal: 200pts"


def checked(text, **fields):
    return check_form(Press(verb="check", fields={"list": text, **fields}))


@pytest.mark.parametrize(
    ("limit", "title"),
    [("200", "OVER BY 5"), (" 2,000 pts", "WITHIN THE LIMIT · 1795 TO SPARE"), ("", "205 POINTS")],
)
def test_the_verdict(limit, title):
    card = checked(BAD, limit=limit)
    assert (card.title, card.lines[1]) == (title, "The stated total, 200, is 5 too low.")


@pytest.mark.parametrize("limit", ["lots", "0", "-5", "1.500"])
def test_a_bad_limit_does_not_lose_the_list(limit):
    card = checked(BAD, limit=limit)
    assert card.title == "205 POINTS" and "is not a limit" in card.lines[0]


def test_doubts_are_given_by_line_across_both_blanks():
    card = checked("My army\n" + BAD, rest="Scout 12.5pts\n205pts", limit="200")
    text = "\n".join(card.lines)
    assert card.title == "NO VERDICT"
    assert "cannot read line 5" in text and "totals on lines 4, 6" in text and "line 1," in text


def test_two_full_blanks_are_within_the_limit():
    full = "x" * 3996 + " 1pt"
    assert checked(full, rest=full).title == "2 POINTS"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_are_read_as_editors_save_them(encoding):
    assert decode("Démon – 35pts".encode(encoding)) == "Démon – 35pts"


@pytest.mark.parametrize("file", [b"PK\x03\x04\x00\x00", b"%PDF-1.7", b"{\\rtf1 Rhino 35pts"])
def test_other_kinds_of_file_are_refused(file):
    with pytest.raises(Refusal, match="plain text"):
        decode(file)
