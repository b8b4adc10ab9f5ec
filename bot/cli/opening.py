"""Settings and databases for a command, with each failure put in the operator's words."""

from pathlib import Path

from sqlalchemy.exc import DBAPIError

from bot.cli.failure import Failure
from bot.settings import BadSettings, Settings, load_settings
from bot.storage.database import Database
from bot.storage.versions import DatabaseTrouble


def settings_from(config: Path | None) -> Settings:
    try:
        return load_settings(config)
    except BadSettings as error:
        raise Failure(str(error)) from None


def database_at(url: str) -> Database:
    try:
        return Database(url)
    except ImportError:
        raise Failure('PostgreSQL needs its driver: pip install ".[postgres]"') from None


def cause_of(error: Exception) -> str:
    cause = error.orig if isinstance(error, DBAPIError) else error
    return (getattr(cause, "strerror", None) or str(cause) or "no answer").splitlines()[0]


async def prepare(database: Database) -> None:
    """Creates or migrates it, and closes it again."""
    try:
        await database.open()
    except DatabaseTrouble as error:
        raise Failure(str(error)) from None
    except Exception as error:
        raise Failure(
            f"Cannot open the database {database}: {cause_of(error)}. Check database_url, and "
            "that its folder or server exists and may be written to.",
            1,
        ) from None
    finally:
        await database.close()
