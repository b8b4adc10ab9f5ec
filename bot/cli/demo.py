"""The real bot and cogs against a simulated Discord, in a local browser page."""

import asyncio
import sys
import tempfile
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from bot.app.client import Gamewarden
from bot.app.extension import Extension
from bot.cli.failure import Failure
from bot.cli.run import interrupted, start_logging
from bot.kit.throttle import Throttle
from bot.settings import Settings

PLAYERS = ("Ann", "Bo", "Cy", "Di")
HINT = (
    'Type /hunt start, pick it from the list and press the send arrow. "Viewing as" switches\n'
    "between the four players. The page shows no DMs. Ctrl-C stops."
)


def demo(extensions: Sequence[Extension], port: int | None) -> int:
    try:
        draw_small_print()
    except ImportError:
        raise Failure('The demo needs its extra: pip install ".[demo]"') from None
    # After simcord's import, which logs a warning that is not about us.
    start_logging("warning")
    Throttle.enforced = False
    with tempfile.TemporaryDirectory(prefix="gamewarden-demo-") as folder:
        asyncio.run(_serve(extensions, Path(folder) / "demo.db", port))
    return 0


def draw_small_print() -> None:
    """Discord draws `-#` lines small in an embed too. simcord has no public switch for that."""
    from simcord.preview._markdown import _FIELD_POLICIES

    _FIELD_POLICIES["embed_description"]["subtext"] = True


async def _serve(extensions: Sequence[Extension], database: Path, port: int | None) -> None:
    import simcord

    bot = Gamewarden(Settings.local(database), extensions)
    try:
        async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
            env.backend.bot_user.name = "Gamewarden"
            server = env.create_guild("Gamewarden demo")
            channel = server.create_text_channel("table")
            players = [server.add_member(env.create_user(name)) for name in PLAYERS]
            await env.settle()
            async with env.preview(channel, viewers=players, layout="channel", port=port) as page:
                print(f"Open {page.url}\n{HINT}", flush=True)
                if sys.stdout.isatty():
                    webbrowser.open(page.url)
                await interrupted()
    except (OSError, simcord.SetupError) as error:
        raise Failure(f"Cannot serve the demo: {error}. Try another --port.", 1) from None
    finally:
        await bot.stop_work()
        await bot.database.close()
