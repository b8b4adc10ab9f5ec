"""What a game on a board supplies, for `BoardPresenter` to take its orders with."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic

from bot.kit.cards import Card
from bot.kit.context import Scene
from bot.kit.presenter import EntryT, EventT, OptionsT, Presenter, ViewT
from bot.kit.steps.draft import Draft
from cogs.board.offers import ActionT, Errand, Suggestion
from rules.core import Model


class BoardHooks(
    Presenter[OptionsT, EntryT, EventT, ViewT], Generic[OptionsT, EntryT, EventT, ViewT, ActionT]
):
    """Each hook gets the scene as `seat` sees it."""

    @abstractmethod
    def prompt(self, scene: Scene[ViewT]) -> Sequence[str]:
        """The words of the open question."""

    @abstractmethod
    def suggestions(self, scene: Scene[ViewT], seat: int) -> Sequence[Suggestion[ActionT]]:
        """The likeliest orders, best first. They are public, so the scene is an onlooker's."""

    @abstractmethod
    def build(self, scene: Scene[ViewT], seat: int, draft: Draft) -> ActionT:
        """Asks `draft` for each part of an order, and puts the order together."""

    @abstractmethod
    def read(self, scene: Scene[ViewT], seat: int, text: str) -> ActionT:
        """A typed order, or a Refusal."""

    @abstractmethod
    def phrase(self, scene: Scene[ViewT], seat: int, action: ActionT) -> str:
        """The order as it would be typed, or "" if it cannot be."""

    @abstractmethod
    def forecast(self, scene: Scene[ViewT], seat: int, action: ActionT) -> Card:
        """The private preview: where it ends and what it needs. It refuses a wrong order."""

    def gist(self, scene: Scene[ViewT], seat: int, action: ActionT) -> str:
        """The odds in a few plain words, for autocomplete."""
        return ""

    def hopeless(self, scene: Scene[ViewT], seat: int, action: ActionT) -> bool:
        """Whether it holds a charge that cannot arrive. It may be typed, but is never offered."""
        return False

    def vocabulary(self, scene: Scene[ViewT], seat: int) -> Sequence[str]:
        """Clauses for autocomplete to try at the end of what was typed, such as `shoot 3`."""
        return ()

    def names(self, scene: Scene[ViewT]) -> Mapping[int, str]:
        """What the models are called, so that autocomplete can finish a name."""
        return {}

    def errands(self, scene: Scene[ViewT], seat: int) -> Sequence[Errand[ActionT]]:
        return ()

    def panel(self, scene: Scene[ViewT], seat: int) -> Sequence[str]:
        """The lines of the private More panel, such as one's own models and standing orders."""
        return ()

    def asks(self, scene: Scene[ViewT]) -> str:
        """The open question's gist."""
        return "your orders?"

    def build_label(self, scene: Scene[ViewT]) -> str:
        return "Other order…"

    def concession(self, scene: Scene[ViewT], seat: int) -> Model | None:
        return self.game.leaving(scene.view)
