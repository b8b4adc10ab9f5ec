import csv
import json
from io import BytesIO
from random import Random

import pytest
from openpyxl import Workbook

from rules.core import Refusal
from rules.mordheim.campaign.books import KeptRoster
from rules.mordheim.campaign.download import write_download
from rules.mordheim.rosters import read_roster_file
from rules.mordheim.rosters.formats.containers import LARGEST_FILE, LARGEST_UNZIPPED, LONGEST_TEXT
from tests.rules.mordheim.rosters.helpers import TRUTH, reading, sample, zipped


def workbook(**sheets):
    book, file = Workbook(), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([float(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def test_a_rosz_reads_as_the_ros_inside_it():
    assert read_roster_file(zipped(warband_ros=sample(14))) == reading(14)


@pytest.mark.parametrize("number", [18, 19])
def test_a_workbook_reads_as_its_csv(number):
    rows = list(csv.reader(sample(number).decode().splitlines()))
    read = read_roster_file(workbook(Notes=[["To paint"], ["bases"]], Band=rows))
    assert (read.roster, read.doubts) == (reading(number).roster, ())


def test_sheets_that_are_named_for_roles_make_one_roster():
    book = workbook(
        Heroes=[["Name", "XP"], ["Hans", "20"]], Henchmen=[["Name", "Qty"], ["Lads", "4"]]
    )
    lines = read_roster_file(book).roster.warriors
    assert [(w.name, w.role, w.size) for w in lines] == [
        ("Hans", "hero", 1),
        ("Lads", "henchmen", 4),
    ]


def test_a_download_reads_back_the_same():
    kept = KeptRoster.of(reading(17).roster)
    assert read_roster_file(write_download(kept).encode(), "band.json").roster == kept


def test_a_files_name_never_decides_its_format_and_names_only_an_untitled_roster():
    assert read_roster_file(sample(13), "notes.txt") == reading(13)
    assert read_roster_file(sample(18), "The_Troupe.json").roster.name == "The Troupe"
    assert read_roster_file(sample(13), "Mist").roster.name == "Mist"


REFUSED = {
    "too large": lambda: bytes(LARGEST_FILE + 1),
    "unzips to more": lambda: zipped(a_ros=bytes(LARGEST_UNZIPPED + 1)),
    "too long": lambda: b"Captain\n" * (LONGEST_TEXT // 8 + 1),
    "lines, and I read": lambda: b"a\n" * 4000,
    "far more than one warband": lambda: b"Marksman, henchmen x1\n" * 300,
    "nested more": lambda: b'{"a":' + b"[" * 100 + b"]" * 100 + b"}",
    "nested more than": lambda: b"[" * 100_000,
    "nested more than 64": lambda: b"<roster>" + b"<a>" * 100_000,
    "not a plain roster": lambda: b'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "b">]><r>&a;</r>',
    "cut short at line": lambda: sample(15)[:900],
    "XML is damaged": lambda: sample(14)[:900],
    "zipped file is damaged": lambda: zipped(a_ros=sample(14))[:-40],
    "workbook is damaged": lambda: zipped(**{"xl/workbook_xml": b"<"}),
    "no roster that I can read": lambda: zipped(a_txt=b"Captain", b_txt=b"Vampire"),
    "a picture, a PDF": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01",
    "no warriors": lambda: b'{"weather": "rain"}',
    "I found no warriors": lambda: b"",
    "for Necromunda, not Mordheim": lambda: sample(14).replace(b'"Mordheim"', b'"Necromunda"'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_roster_file(REFUSED[cause]())


SCRAPS = [*b'\n\t,;|:"()[]{}<>-+x#*09 ', 0xFF]
VALUES = [
    None,
    True,
    -1,
    0,
    10**30,
    2.5,
    "",
    "x" * 300,
    "\ud800",
    [],
    [[]],
    [None],
    {},
    {"name": {}},
]


def spoilt(content, whim):
    if content.startswith(b"{"):
        return json.dumps(spoilt_tree(json.loads(content), whim)).encode()
    data = bytearray(content)
    for _ in range(8):
        place = whim.randrange(len(data) + 1)
        data[place : place + whim.randrange(4)] = bytes([whim.choice(SCRAPS)]) * whim.randrange(3)
    return bytes(data)


def spoilt_tree(node, whim):
    if whim.random() < 0.03:
        return whim.choice(VALUES)
    if isinstance(node, dict):
        return {key: spoilt_tree(value, whim) for key, value in node.items()}
    return [spoilt_tree(each, whim) for each in node] if isinstance(node, list) else node


@pytest.mark.parametrize("name", TRUTH)
def test_a_spoilt_file_is_refused_or_gives_a_roster_that_can_be_stored(name, rounds=3):
    whim = Random(name)
    for _ in range(rounds):
        try:
            roster = read_roster_file(spoilt(sample(int(name[:2])), whim)).roster
        except Refusal as refusal:
            assert str(refusal)
        else:
            kept = KeptRoster.of(roster)
            assert read_roster_file(write_download(kept).encode()).roster == kept
