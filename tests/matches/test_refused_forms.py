"""Whoever refuses a form, and however long its text, nothing typed is lost."""

import json

from cogs.free_form import EXTENSION


def form_of(person):
    return json.dumps(person.result.modal, ensure_ascii=False)


async def at_the_muster(open_server):
    server = await open_server(EXTENSION)
    await server.begin("freeform start", server.people[:2])
    return server, server.people[0]


async def test_objectives_that_cannot_be_read_come_back_to_be_mended(open_server):
    server, ann = await at_the_muster(open_server)
    await ann.press("Write objectives", await ann.press("More"))
    refusal = await ann.fill(mine="slay 99", theirs="hold H8", ruins="C4")
    assert "> slay 99\n> hold H8\n> C4" in refusal.text
    await ann.press("Mend it…", refusal)
    assert all(text in form_of(ann) for text in ("slay 99", "hold H8", "C4"))
    await ann.fill(mine="slay 17", theirs="hold H8", ruins="C4")
    assert "must hold H8" in server.question.text


async def test_a_text_too_long_to_show_is_attached_and_still_reopens(open_server):
    _, ann = await at_the_muster(open_server)
    await ann.slash("freeform force")
    refusal = await ann.fill(force=(text := "Grot, tiny " + "x" * 1800))
    assert refusal.files["force.txt"].decode("utf-8-sig") == text
    await ann.press(refusal.buttons[0], refusal)
    assert text in form_of(ann)


async def test_a_form_outside_a_match_keeps_its_text_for_its_writer_alone(open_server):
    ann, bo = (await open_server(EXTENSION)).people[:2]
    await ann.slash("freeform list")
    refusal = await ann.fill(list="a 1pt\n" * 201)
    assert "201 lines" in refusal.text and refusal.files
    forged = await bo.press_id(refusal.as_posted()["Mend it…"], refusal)
    assert "no longer have" in forged.text


async def test_a_form_sent_after_its_question_has_closed_keeps_its_text(open_server):
    server, ann = await at_the_muster(open_server)
    await ann.press("Accept")
    await ann.press("Write objectives", await ann.press("More"))
    await server.people[1].press("Accept")
    late = await ann.fill(mine="hold H8", theirs="", ruins="")
    assert "has closed" in late.text and "> hold H8" in late.text
