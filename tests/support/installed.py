"""Plays a delve and the example game through the installed Gamewarden, and exports both."""

import asyncio
from pathlib import Path

import aiohttp

from bot.__main__ import extensions
from bot.demo.server import serving
from bot.demo.stage import Stage
from tests.support.server import Server


async def play():
    server = await Server(Path("installed.db"), extensions()).open()
    ann, bo, *_ = server.people
    await server.begin("hunt start", [ann, bo])
    assert (await ann.slash("hunt pack")).files["picture.png"].startswith(b"\x89PNG")
    await server.auto([ann, bo])
    (export,) = (await ann.slash("match export")).files.values()
    assert "Troll" in ((await ann.slash("rules", query="troll")) or server.messages[-1]).text
    stage = Stage(server.env, [ann.member], [server.channel])
    async with serving(stage) as address, aiohttp.ClientSession(address) as session:
        for path in ("/", "/main.js", "/page.css", "/icon.svg", "/upright.ttf"):
            async with session.get(path) as response:
                assert response.ok, f"the demo lacks {path}"
    exports = {"match.json": export, "coin.json": await play_the_example(server)}
    await server.close()
    return exports


async def play_the_example(server):
    ann, bo, *_ = server.people
    await server.begin("coin start", [ann, bo])
    assert "Your purse holds" in ann.dms[-1].text
    await ann.press("Odd")
    await bo.press("Even")
    assert "called it right" in server.messages[-1].text
    (export,) = (await ann.slash("match export")).files.values()
    return export


if __name__ == "__main__":
    for name, content in asyncio.run(play()).items():
        Path(name).write_bytes(content)
