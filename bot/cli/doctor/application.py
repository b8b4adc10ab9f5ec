"""What is set in Discord's developer portal, and the commands that Discord holds."""

from typing import Any

import discord
from discord import app_commands

from bot.app import syncing
from bot.cli.doctor.report import Report
from bot.errors import describe
from bot.kit.text import counted, listed
from bot.messages import permissions, replies

_DEFAULTS = "in the developer portal, under Installation, Default Install Settings, Guild Install"
_MOST_NAMED = 5


def check_installs(report: Report, app: discord.AppInfo) -> None:
    if app.interactions_endpoint_url:
        report.fail(
            "Interactions",
            "Discord sends them to a URL, so the bot will never hear one. Clear Interactions "
            "Endpoint URL in the developer portal, under General Information.",
        )
    if app.bot_require_code_grant:
        report.fail(
            "Invites",
            "they cannot add the bot. Untick Requires OAuth2 Code Grant in the developer portal, "
            "under Bot.",
        )
    _check_server_install(report, app)
    if app.user_integration_config:
        report.ok("User Install", "ticked, so commands such as /roll work anywhere")
    else:
        report.note(
            "User Install",
            "not ticked, so commands work only in the bot's servers and DMs. To offer /roll "
            "anywhere, tick it under Installation and restart the bot.",
        )


def _check_server_install(report: Report, app: discord.AppInfo) -> None:
    subject, install = "Server install", app.guild_integration_config
    defaults = (install and install.oauth2_install_params) or app.install_params
    if app.user_integration_config and not install:
        report.fail(subject, "not allowed. Tick Guild Install in the portal, under Installation.")
    elif defaults is None:
        link = permissions.invite_link(app.id)
        report.note(subject, f"the profile has no Add App button. Invite the bot with {link}")
    elif "bot" not in defaults.scopes:
        report.fail(
            subject,
            "Add App installs the commands without the bot, which then cannot run a match. Add "
            f"the bot scope {_DEFAULTS}.",
        )
    elif defaults.permissions.administrator:
        report.note(subject, f"it asks for Administrator, and needs far less. See {_DEFAULTS}.")
    elif missing := permissions.lacking(defaults.permissions, permissions.NAMES):
        report.fail(subject, f"Add App does not ask for {listed(missing)}. Add that {_DEFAULTS}.")
    elif missing := permissions.lacking(defaults.permissions, permissions.WISHES):
        report.note(subject, f"it would help to ask for {listed(missing)} too, {_DEFAULTS}.")
    else:
        report.ok(subject, "Add App asks for the bot and all its permissions")


async def check_commands(
    report: Report,
    client: discord.Client,
    tree: app_commands.CommandTree[Any],
    app: discord.AppInfo,
) -> None:
    try:
        synced = await client.http.get_global_commands(app.id)
    except replies.UNDELIVERED as error:
        report.fail("Commands", f"Discord did not list them ({describe(error)}). Try again.")
        return
    cure = "`gamewarden run` syncs them as it starts, and logs why if it cannot."
    names = [f"/{name}" for name in syncing.differences(syncing.described(tree, app), synced)]
    if not synced:
        report.note("Commands", f"none is synced yet. {cure}")
    elif names:
        more = [f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED)
        report.fail("Commands", f"out of date: {listed(names[:_MOST_NAMED] + more)}. {cure}")
    else:
        report.ok("Commands", f"{counted(len(synced), 'command')} synced")
