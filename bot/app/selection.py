"""The `games` setting: which of the installed games the bot offers."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.app.extension import Extension
from bot.kit.presenter import AnyPresenter
from bot.kit.text import listed
from bot.settings import BadSettings
from rules.core.typed import name_key


def group_of(presenter: AnyPresenter) -> str:
    return presenter.start_command.split()[0]


def selected(installed: Sequence[Extension], names: Collection[str]) -> list[Extension]:
    """With no names, everything. Games that share a slash group come and go together."""
    if not names:
        return list(installed)
    groups = {group for name in names for group in _groups_called(name, installed)}
    kept = []
    for extension in installed:
        others = {group_of(presenter) for presenter in extension.presenters} - groups
        rest = replace(
            extension,
            presenters=[p for p in extension.presenters if group_of(p) in groups],
            cogs=[c for c in extension.cogs if getattr(c, "__cog_group_name__", "") not in others],
            showcases=[s for s in extension.showcases if s.command.split()[0] not in others],
        )
        if rest.presenters or not extension.presenters:
            kept.append(rest)
    return kept


def _groups_called(name: str, installed: Sequence[Extension]) -> set[str]:
    """A game goes by its command or its title, and a family such as Mordheim by its topic."""
    wanted, found = name_key(name.lstrip("/")), set()
    for extension in installed:
        for presenter in extension.presenters:
            title = presenter.title
            known = [group_of(presenter), title, title.removeprefix("The ")]
            if wanted in map(name_key, [*known, *(topic.key for topic in extension.topics)]):
                found.add(group_of(presenter))
    if not found:
        groups = dict.fromkeys(group_of(p) for found in installed for p in found.presenters)
        raise BadSettings(
            f"Bad setting: games names {name[:30]!r}, which is not installed. "
            f"Pick from {listed(groups)}."
        )
    return found
