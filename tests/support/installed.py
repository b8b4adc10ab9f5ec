"""Plays a delve through whichever Gamewarden is installed, and writes its export to match.json."""

import asyncio
from pathlib import Path

from bot.__main__ import extensions
from tests.support.server import Server


async def play():
    server = await Server(Path("installed.db"), extensions()).open()
    ann, bo, *_ = server.people
    await server.begin("hunt start", [ann, bo])
    assert (await ann.slash("hunt pack")).files["picture.png"].startswith(b"\x89PNG")
    await server.auto([ann, bo])
    (export,) = (await ann.slash("match export")).files.values()
    assert "Troll" in ((await ann.slash("rules", query="troll")) or server.messages[-1]).text
    await server.close()
    return export


if __name__ == "__main__":
    Path("match.json").write_bytes(asyncio.run(play()))
