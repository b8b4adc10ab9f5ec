"""Released module paths that have moved. Each still imports, with a DeprecationWarning."""

import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "bot.address": "bot.kit.address",
    "bot.cards": "bot.kit.cards",
    "bot.client": "bot.app.client",
    "bot.controls": "bot.messages.controls",
    "bot.delivery.fallback": "bot.messages.fallback",
    "bot.delivery.letter": "bot.model.letter",
    "bot.delivery.rounds": "bot.delivery.queues",
    "bot.desk": "bot.kit.context",
    "bot.door": "bot.app.rate_limits",
    "bot.export": "bot.model.export",
    "bot.extension": "bot.app.extension",
    "bot.host": "bot.app.host",
    "bot.match.record": "bot.model.match",
    "bot.permissions": "bot.messages.permissions",
    "bot.pictures": "bot.kit.pictures",
    "bot.preferences": "bot.model.preferences",
    "bot.presenter": "bot.kit.presenter",
    "bot.render": "bot.messages.render",
    "bot.replies": "bot.messages.replies",
    "bot.rescue": "bot.app.recovery",
    "bot.text": "bot.kit.text",
    "bot.throttle": "bot.kit.throttle",
    "bot.timekeeper": "bot.app.timers",
    "bot.upkeep": "bot.app.unattended",
    "cogs.arena.armoury": "cogs.arena.panels.armoury",
    "cogs.board.controls": "bot.kit.steps.controls",
    "cogs.board.draft": "bot.kit.steps.draft",
    "cogs.free_form.list_report": "cogs.free_form.panels.list_report",
    "cogs.ruinquest.wording": "cogs.ruinquest.words",
}


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        old, new = module.__name__, MOVED[module.__name__]
        warnings.warn(f"{old} has moved to {new}", DeprecationWarning, stacklevel=2)
        # The very same module, so that its classes and any patches are shared.
        sys.modules[old] = import_module(new)


def serve_old_paths() -> None:
    if not any(isinstance(finder, _OldPaths) for finder in sys.meta_path):
        sys.meta_path.insert(0, _OldPaths())
