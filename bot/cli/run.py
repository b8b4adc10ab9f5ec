import asyncio
import contextlib
import logging
import signal
from collections.abc import Callable, Sequence
from pathlib import Path

import aiohttp
import discord
from sqlalchemy.exc import DBAPIError

from bot.cli import Failure
from bot.client import Gamewarden
from bot.extension import Extension
from bot.settings import BadSettings, Settings, load_settings
from bot.storage.database import Database, DatabaseTrouble

log = logging.getLogger("bot")

WHERE_TOKENS_ARE = (
    "Get one at https://discord.com/developers/applications (your app, Bot, Reset Token), and put "
    "it in DISCORD_TOKEN or as token in config.toml."
)


def run(config: Path | None, extensions: Callable[[], Sequence[Extension]]) -> int:
    try:
        settings = load_settings(config)
    except BadSettings as error:
        raise Failure(str(error)) from None
    token = settings.token.get_secret_value()
    if not token:
        raise Failure(f"There is no bot token. {WHERE_TOKENS_ARE} `gamewarden demo` needs none.")
    if not (token.isascii() and token.isprintable()):
        raise Failure(f"The bot token has characters that no token has. {WHERE_TOKENS_ARE}")
    start_logging(settings.log_level)
    asyncio.run(_serve(settings, extensions()))
    return 0


def start_logging(level: str) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level="WARNING")
    # Only ours: at debug level the libraries log whole payloads, with secrets and tokens in them.
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level.upper())
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def _serve(settings: Settings, extensions: Sequence[Extension]) -> None:
    await _check_database(settings)
    async with Gamewarden(settings, extensions) as bot:
        serving = asyncio.create_task(bot.start(settings.token.get_secret_value()))
        stopping = asyncio.create_task(interrupted())
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if not serving.done():
            log.info("Stopping")
            await bot.close()
            serving.cancel()
        try:
            await serving
        except asyncio.CancelledError:
            return
        except discord.LoginFailure:
            raise Failure(f"Discord refused the bot token. {WHERE_TOKENS_ARE}") from None
        except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
            raise Failure(f"Cannot connect to Discord: {error}. Check the network.", 1) from None


async def _check_database(settings: Settings) -> None:
    """Before logging in, so that a crash loop over the database costs nothing at Discord."""
    try:
        database = Database(settings.database_url.get_secret_value())
    except ImportError:
        raise Failure('PostgreSQL needs its driver: pip install ".[postgres]"') from None
    try:
        await database.open()
    except DatabaseTrouble as error:
        raise Failure(str(error)) from None
    except Exception as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise Failure(
            f"Cannot open the database {database}: {cause}. Check database_url, and that its "
            "folder or server exists and may be written to.",
            1,
        ) from None
    finally:
        await database.close()


async def interrupted() -> None:
    """Returns at Ctrl-C or SIGTERM."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Windows has no such handlers; there, Ctrl-C cancels the main task instead.
        with contextlib.suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await stop.wait()
