"""The entry point, and the one place that tells the host which cogs Gamewarden has."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from bot import cli

if TYPE_CHECKING:
    from bot.app.extension import Extension

COGS = (
    "cogs.treasure_hunt",
    "cogs.mordheim",
    "cogs.ruinquest",
    "cogs.pit_fight",
    "cogs.arena",
    "cogs.free_form",
    "cogs.dice",
    "cogs.rulebooks",
    "cogs.match",
    "cogs.me",
    "cogs.records",
    "cogs.help",
)


def extensions() -> list["Extension"]:
    from bot.cli.plugins import with_plugins

    return with_plugins([import_module(package).EXTENSION for package in COGS])


def main() -> None:
    sys.exit(cli.main(extensions))


if __name__ == "__main__":
    main()
