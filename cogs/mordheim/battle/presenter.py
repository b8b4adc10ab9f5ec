"""The voice that the three scenarios share."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

from bot.kit.cards import Button, Card, Press
from bot.kit.context import Desk, Lobby, LobbyReply, Reply, Scene
from bot.kit.presenter import Presenter, Question
from cogs.mordheim.battle import narration, situation
from cogs.mordheim.battle.chronicle import sheet_card
from cogs.mordheim.battle.narration import tell
from cogs.mordheim.battle.panels import casualties, mustering, turns
from cogs.mordheim.battle.panels.slip import Panel, Slip, opener
from cogs.mordheim.battle.words import Names
from cogs.mordheim.rosters import forms
from rules.core import Event, Outcome, Refusal
from rules.mordheim.battle.report import Reported
from rules.mordheim.battle.scenario import BattleT, OptionsT, Scenario, View
from rules.mordheim.battle.state import Battle
from rules.mordheim.rosters.roster import LONGEST_NAME, Roster

COMMON_PANELS: Mapping[str, Panel] = {
    "deploy": turns.deploy,
    "first_turn": turns.first_turn,
    "end_turn": turns.end_turn,
    "seating": turns.seating,
    "whose_turn": turns.correct_turn,
    "alliance": turns.alliance,
    "call_off": turns.call_off,
    "casualty": casualties.casualty,
    "rout": casualties.rout,
    "credit": casualties.credit,
    "correct": casualties.correct,
    "roster": mustering.roster,
    "roster_form": mustering.roster_form,
    forms.SEND: mustering.roster_form,
    forms.FIX: mustering.roster_form,
}
CASUALTY = opener("casualty", "Out of action…")


def opening_rolls(battle: Battle) -> list[Button]:
    if battle.turn:
        return []
    deploy = [] if battle.deployment else [opener("deploy", "Roll deployment")]
    return [*deploy, opener("first_turn", "First turn…")]


class BattlePresenter(
    Presenter[OptionsT, Roster, Event, View[BattleT]], Generic[OptionsT, BattleT]
):
    game: ClassVar[Scenario[Any, Any, Any]]
    panels: ClassVar[Mapping[str, Panel]]
    """The scenario's own, by verb."""

    @abstractmethod
    def field(self, names: Names[BattleT], *, in_full: bool) -> Iterable[str]:
        """How the scenario's own counters stand."""

    @abstractmethod
    def ask(self, names: Names[BattleT]) -> Question:
        """The scenario's own prompt and buttons."""

    @abstractmethod
    def extras(self, battle: BattleT) -> Sequence[Button]:
        """The scenario's own buttons under More."""

    def house_rules(self, options: OptionsT) -> Iterable[str]:
        """Those that are not the default."""
        if not options.post_game:
            yield "players roll their own injuries and exploration"

    def new_entry(self, lobby: Lobby[OptionsT, Roster], name: str) -> Roster:
        return Roster(name=name[:LONGEST_NAME])

    def describe_entry(self, lobby: Lobby[OptionsT, Roster], seat: int) -> str:
        return mustering.describe(lobby, seat)

    def lobby_notes(self, lobby: Lobby[OptionsT, Roster]) -> Sequence[str]:
        rules = "; ".join(self.house_rules(lobby.options))
        return [
            *([f"House rules: {rules}."] if rules else []),
            "No Discord? Play as a guest on a friend's phone.",
            f"Rosters are optional. Saved ones: `/{self.game.key} roster`",
        ]

    def lobby_controls(self, lobby: Lobby[OptionsT, Roster]) -> Sequence[Button]:
        return mustering.LOBBY_BUTTONS

    def press_in_lobby(self, lobby: Lobby[OptionsT, Roster], press: Press) -> LobbyReply:
        return mustering.press_in_lobby(lobby, press)

    def seat_name(self, scene: Scene[View[BattleT]], seat: int) -> str:
        return Names(scene).label(seat)

    def _told(self, scene: Scene[View[BattleT]], events: Iterable[Event]) -> list[narration.Told]:
        names = Names(scene)
        return [tell(event, names) for event in events]

    def headline(self, scene: Scene[View[BattleT]], events: Sequence[Event]) -> str:
        return narration.headline(self._told(scene, events)) or self.title.upper()

    def narrate(self, scene: Scene[View[BattleT]], events: Sequence[Event]) -> Sequence[str]:
        reporter_last = sorted(events, key=lambda event: isinstance(event, Reported))
        return [line for told in self._told(scene, reporter_last) for line in told.lines]

    def situation(self, scene: Scene[View[BattleT]]) -> Sequence[str]:
        names = Names(scene)
        if names.battle.result:
            return []
        return [*self.field(names, in_full=False), *situation.in_brief(names)]

    def status(self, scene: Scene[View[BattleT]]) -> Sequence[str]:
        names = Names(scene)
        return [*self.field(names, in_full=True), "", *situation.in_full(names)]

    def question(self, scene: Scene[View[BattleT]]) -> Question:
        names = Names(scene)
        own, turn = self.ask(names), names.battle.turn
        lines, controls = [*own.lines], [*own.controls]
        if turn:
            name, answer = names.warband(turn.warband), f"w{turn.warband}"
            if turn.stage == "rout_test":
                lines = [f"**{name}**: a quarter are down, so the turn opens with a rout test."]
                controls.insert(0, opener("rout", "Rout test…", "danger", answer))
            else:
                lines.insert(0, f"Turn {turn.number}: **{name}**")
                controls += [CASUALTY, opener("end_turn", "End turn", "success", answer)]
        return Question(lines, [*controls, opener("more", "More…")])

    def _more(self, slip: Slip[BattleT]) -> None:
        slip.title = "MORE"
        slip.say("Use as much or as little as your table likes. Anyone may report for anyone.")
        slip.add(
            *self.extras(slip.battle),
            *opening_rolls(slip.battle),
            CASUALTY,
            opener("rout", "Rout…"),
            opener("roster", "Roster…"),
            opener("alliance", "Alliance…"),
            opener("correct", "Correct a report…"),
            opener("call_off", "No winner…"),
        )

    def press(self, desk: Desk[View[BattleT]], press: Press) -> Reply:
        desk.require_seat()
        panels: dict[str, Panel] = {**COMMON_PANELS, **self.panels, "more": self._more}
        if press.verb not in panels:
            raise Refusal("That button no longer does anything. /match status brings new ones.")
        if desk.view().battle.result and press.verb != "hide":
            raise Refusal("The battle is over. Its sheets and chronicle are in the channel.")
        reply = Slip(desk, press, panels[press.verb]).run()
        if isinstance(reply, Card):
            reply.colour = self.colour
        return reply

    def result(self, scene: Scene[View[BattleT]], outcome: Outcome) -> Sequence[str]:
        winners = Names(scene).warbands(outcome.winners)
        return [f"🏆 Victory for **{winners}**" if winners else "Nobody won."]

    def turning_points(self, scene: Scene[View[BattleT]], events: Sequence[Event]) -> Sequence[str]:
        return narration.turning_points(self._told(scene, events))

    def sheets(self, scene: Scene[View[BattleT]], outcome: Outcome) -> Sequence[Card]:
        names, result = Names(scene), scene.view.battle.result
        if result is None:
            return []
        seats = sorted(names.battle.seating, key=lambda seat: seat not in result.winners)
        return [sheet_card(names, result, seat, self.game.awards) for seat in seats]
