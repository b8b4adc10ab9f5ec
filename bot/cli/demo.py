"""The real bot and cogs against a simulated Discord, in a local browser page."""

import asyncio
import sys
import tempfile
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from bot.cli import Failure
from bot.cli.run import interrupted, start_logging
from bot.client import Gamewarden
from bot.extension import Extension
from bot.settings import Settings

PLAYERS = ("Ann", "Bo", "Cy", "Di")


def demo(extensions: Sequence[Extension], port: int | None) -> int:
    start_logging("warning")
    with tempfile.TemporaryDirectory(prefix="gamewarden-demo-") as folder:
        asyncio.run(_serve(extensions, Path(folder) / "demo.db", port))
    return 0


async def _serve(extensions: Sequence[Extension], database: Path, port: int | None) -> None:
    try:
        import simcord
    except ImportError:
        raise Failure('The demo needs its extra: pip install ".[demo]"') from None

    bot = Gamewarden(Settings.local(database), extensions)
    try:
        async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
            server = env.create_guild("Gamewarden demo")
            channel = server.create_text_channel("table")
            players = [server.add_member(env.create_user(name)) for name in PLAYERS]
            await env.settle()
            async with env.preview(channel, viewers=players, layout="channel", port=port) as page:
                print(f"Open {page.url}", flush=True)
                print(
                    "Type /hunt start, and switch between the four players. Ctrl-C stops.",
                    flush=True,
                )
                if sys.stdout.isatty():
                    webbrowser.open(page.url)
                await interrupted()
    except (OSError, simcord.SetupError) as error:
        raise Failure(f"Cannot serve the demo: {error}. Try another --port.", 1) from None
    finally:
        await bot.stop_work()
        await bot.database.close()
