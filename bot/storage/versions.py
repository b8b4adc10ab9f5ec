"""Brings a database up to this release's schema, and refuses one from a later release."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

TABLE = "alembic_version"
QUERY = f"SELECT version_num FROM {TABLE}"

_MIGRATIONS = Path(__file__).with_name("migrations")
KNOWN = sorted(file.name[:4] for file in _MIGRATIONS.glob("versions/[0-9]*.py"))
"""A migration's revision is the four digits that its file name starts with."""

RESTORE = (
    "It is damaged, or is not Gamewarden's. Stop the bot, move the file away with its -wal and "
    "-shm files, and restore your latest backup in its place."
)


class DatabaseTrouble(Exception):
    """The database cannot be used. The message tells the operator why, and what to do."""


def require_known(found: str | None) -> None:
    if found is not None and found not in KNOWN:
        raise DatabaseTrouble(
            f"The database was written by a newer release of Gamewarden (schema {found}), and "
            "has not been touched. Upgrade Gamewarden, or restore a backup made by this release."
        )


def known_schema(connection: Connection) -> str | None:
    has_one = inspect(connection).has_table(TABLE)
    found: str | None = connection.scalar(text(QUERY)) if has_one else None
    require_known(found)
    return found


def migrate(connection: Connection) -> None:
    """Call it in a transaction that keeps other processes out."""
    if known_schema(connection) != KNOWN[-1]:
        # Alembic is slow to import, and most starts have no use for it.
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
