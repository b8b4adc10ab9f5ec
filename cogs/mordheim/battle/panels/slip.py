"""A report filled in on a private panel.

A panel is a function that is run afresh for every press. It asks the slip for each answer, which
draws that menu, and offers the finished report under a button. The answers ride in the controls'
args, so nothing is stored: first what was pressed, then a letter and its numbers for each answer.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal

from bot.kit.cards import Blank, Button, Card, Form, Menu, Option, Press
from bot.kit.context import Desk, Play, Reply
from bot.kit.pictures import Picture
from bot.kit.text import plain
from cogs.mordheim.battle.words import Names
from rules.core import Refusal
from rules.mordheim.battle.report import Report
from rules.mordheim.battle.scenario import BattleT, View
from rules.mordheim.battle.state import Who

Style = Literal["primary", "secondary", "success", "danger"]
Options = Mapping[int, str | tuple[str, str]]
"""Each value's label, or its label and description."""
Panel = Callable[["Slip[Any]"], None]

UNNAMED = 9999
OUT_OF_DATE = "*Things have moved on since this was drawn. Check it, and press again.*"


def opener(panel: str, label: str, style: Style = "secondary", *answers: str) -> Button:
    """A button that opens a panel, perhaps with answers such as "w2" filled in."""
    return Button(verb=panel, args=["open", *answers], label=label, style=style, lasting=True)


def _numbers(words: Sequence[str]) -> list[int]:
    return [int(word) for word in words if word.isascii() and word.isdecimal()]


class Slip(Generic[BattleT]):
    def __init__(self, desk: Desk[View[BattleT]], press: Press, panel: Panel) -> None:
        self.desk, self.press, self._panel = desk, press, panel
        self.names = Names(desk.scene())
        self.battle = self.names.battle
        self.title = ""
        self.lines: list[str] = []
        self.picture: Picture | None = None
        self.reply: Reply | None = None
        self.pressed, *kept = press.args or ["open"]
        self._answers = {arg[0]: _numbers(arg[1:].split(".")) for arg in kept if arg}
        self._menus: list[Menu] = []
        self._buttons: list[Button] = []
        self._stale = False

    def run(self) -> Reply:
        self._panel(self)
        return self.reply or self._card()

    def _card(self) -> Card:
        controls = [
            control if control.verb else self._addressed(control)
            for control in (*self._menus, *self._buttons)
        ]
        lines = [OUT_OF_DATE, *self.lines] if self._stale else self.lines
        return Card(title=self.title, lines=lines, picture=self.picture, controls=controls)

    def _addressed(self, control: Any) -> Any:
        args = self._args(control.args[0])
        return control.model_copy(update={"verb": self.press.verb, "args": args, "lasting": True})

    def _args(self, pressed: int | str) -> list[int | str]:
        kept = (key + ".".join(map(str, values)) for key, values in self._answers.items() if values)
        return [pressed, *kept]

    def given(self, key: str) -> int | None:
        """A number that the opening button carried, not checked against anything."""
        return next(iter(self._answers.get(key, ())), None)

    def pick_some(
        self,
        key: str,
        ask: str,
        options: Options,
        most: int,
        *,
        default: Sequence[int] = (),
        after: str = "",
    ) -> list[int]:
        """`after` lists the menus whose change makes this answer meaningless."""
        given = _numbers(self.press.values) if self.pressed == key else self._answers.get(key, [])
        if self.pressed in list(after):
            given = []
        chosen = [value for value in given if value in options][:most]
        self._stale |= chosen != given
        chosen = chosen or [value for value in default if value in options]
        self._answers[key] = chosen
        self._menu(key, ask, options, chosen, most)
        return chosen

    def pick(
        self, key: str, ask: str, options: Options, default: int | None = None, *, after: str = ""
    ) -> int | None:
        only = list(options) if len(options) == 1 else []
        defaults = only if default is None or default not in options else [default]
        return next(iter(self.pick_some(key, ask, options, 1, default=defaults, after=after)), None)

    def gather(self, key: str, ask: str, options: Callable[[list[int]], Options]) -> list[int]:
        """A list that grows by one with each pick, in order. `options` sees the list so far."""
        so_far = [] if self.pressed == "again" else self._answers.get(key, [])
        if self.pressed == key:
            so_far = so_far + [n for n in _numbers(self.press.values)[:1] if n in options(so_far)]
        self._answers[key] = so_far
        self._menu(key, ask, options(so_far), (), 1)
        if so_far:
            self._buttons.append(Button(verb="", args=["again"], label="Start again"))
        return so_far

    def toggle(self, key: str, label: str) -> bool:
        on = bool(self._answers.get(key)) != (self.pressed == key)
        self._answers[key] = [1] if on else []
        self._buttons.append(Button(verb="", args=[key], label=f"{label}: {'yes' if on else 'no'}"))
        return on

    def forget(self, key: str) -> None:
        self._answers.pop(key, None)

    def _menu(self, key: str, ask: str, options: Options, chosen: Sequence[int], most: int) -> None:
        shown = []
        for value, text in options.items():
            label, description = (text, None) if isinstance(text, str) else text
            shown.append(
                Option(
                    label=label, value=str(value), description=description, chosen=value in chosen
                )
            )
        self._menus.append(Menu(verb="", args=[key], placeholder=ask, options=shown, most=most))

    def warband(
        self, ask: str, seats: Sequence[int] | None = None, *, key: str = "w"
    ) -> int | None:
        """Starts at the warband whose turn it is, or else at the reporter's own."""
        seats = self.battle.playing if seats is None else seats
        likely = [turn.warband] if (turn := self.battle.turn) else []
        likely += [self.desk.seat, *self.desk.seats]
        return self.pick(
            key, ask, self.names.labels(seats), next((s for s in likely if s in seats), None)
        )

    def warrior(
        self, seat: int | None, ask: str, *, key: str = "v", after: str = "w", handy: bool = False
    ) -> Who | None:
        """A warband with no roster has no menu, and gives an unnamed warrior."""
        if seat is None:
            return None
        lines = self.battle.warbands[seat].on_table()
        options = {n: w.name for n, w in lines.items() if not (handy and "animal" in w.traits)}
        if not options:
            self.forget(key)
            return Who(warband=seat)
        number = self.pick(key, ask, options | {UNNAMED: "Someone else"}, after=after)
        if number is None:
            return None
        return Who(warband=seat, warrior=None if number == UNNAMED else number)

    def say(self, *lines: str) -> None:
        self.lines += lines

    def add(self, *buttons: Button) -> None:
        self._buttons += buttons

    def play(self, report: Report, then: Callable[[Desk[Any]], Card] | None = None) -> None:
        self.reply = Play([(self.desk.seat, report)], then)

    def allows(self, report: Report | None) -> bool:
        """If it does not, the panel says why."""
        if report is None:
            return False
        try:
            report.check(self.battle)
        except Refusal as refusal:
            if (why := plain(str(refusal))) not in self.lines:
                self.say(why)
            return False
        return True

    def offer(
        self,
        name: str,
        label: str,
        report: Report | None,
        style: Style = "primary",
        *,
        stay: bool = False,
    ) -> None:
        """With `stay`, the panel remains for the next report of its kind."""
        if self.pressed == name and report and not self._stale:
            self.play(report, self._afresh if stay else None)
        ready = self.allows(report)
        self._buttons.append(
            Button(verb="", args=[name], label=label, style=style, disabled=not ready)
        )

    def offer_form(
        self,
        name: str,
        label: str,
        blanks: Sequence[Blank],
        report: Callable[[Mapping[str, str]], Report],
        style: Style = "primary",
    ) -> None:
        if self.pressed == name and not self._stale:
            title, verb = label.rstrip("…"), self.press.verb
            self.reply = Form(
                title=title, verb=verb, args=self._args(f"{name}!"), blanks=blanks, lasting=True
            )
        elif self.pressed == f"{name}!" and not self._stale:
            self.play(report(self.press.fields))
        self._buttons.append(
            Button(verb="", args=[name], label=label, style=style, opens_form=True)
        )

    def _afresh(self, desk: Desk[View[BattleT]]) -> Card:
        if desk.view().battle.result:
            return Card(lines=["Done ✓"])
        self.forget("v")
        slip = Slip(
            desk, Press(verb=self.press.verb, args=list(map(str, self._args("open")))), self._panel
        )
        self._panel(slip)
        slip._stale = False
        slip.lines.insert(0, "Done ✓ Next?")
        return slip._card()
