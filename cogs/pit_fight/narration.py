"""Tells a move, with each die beside the number that it needed."""

from collections.abc import Iterator, Sequence
from functools import singledispatchmethod
from itertools import groupby

from bot.kit.text import capital, faces, listed
from cogs.pit_fight.words import PitScene, describe_standing, player, shooting_verb
from rules.board import Point, dist, inches
from rules.pit_fight import events as ev
from rules.pit_fight.checks import called
from rules.pit_fight.state import HITS_TO_SLAY, PITMASTER

_DUTIES = {
    "act": "",
    "hold": " stands its ground.",
    "reload": " fumbles through a reload.",
    "fight": " is locked in a brawl.",
}
_REASONS = {
    "attacked him": "who dared to attack him",
    "idle": "caught loafing",
    "half idle": "for a poor show",
    "nearest": "the nearest",
}
_POWERS = {
    1: "its head explodes!",
    2: "its brain fries.",
    3: "its brain fries.",
    4: "a hit!",
    5: "a hit!",
    6: "a hit, and a blast!",
}
_ENDS = ("is done for", "bites the sand", "drops", "is carried off in a bucket", "squeals its last")
_ROARS = ("He barely notices.", "Now he is angry.", "One more will do it!")


def narrate(scene: PitScene, events: Sequence[ev.AnyEvent]) -> list[str]:
    teller = _Teller(scene)
    lines: list[str] = []
    for drafting, run in groupby(events, lambda e: isinstance(e, ev.Picked) and not e.instead_of):
        told = list(run)
        if drafting:
            lines += teller.picks([event for event in told if isinstance(event, ev.Picked)])
        else:
            lines += [line for event in told for line in teller.tell(event)]
    return lines[1:] if lines[:1] == [""] else lines


class _Teller:
    def __init__(self, scene: PitScene) -> None:
        self.scene, self.view = scene, scene.view
        self.board = scene.view.board()

    def name(self, number: int) -> str:
        return called(self.view, number)

    def subject(self, number: int) -> str:
        return capital(self.name(number))

    def square(self, at: Point) -> str:
        return str(self.board.square_at(at))

    def picks(self, picks: Sequence[ev.Picked]) -> Iterator[str]:
        for seat in dict.fromkeys(pick.seat for pick in picks):
            models = listed(self.name(pick.model) for pick in picks if pick.seat == seat)
            yield f"{player(self.scene, seat)} drafts {models}."

    @singledispatchmethod
    def tell(self, event: object) -> Iterator[str]:
        raise NotImplementedError(type(event))

    @tell.register
    def _(self, event: ev.RolledOff) -> Iterator[str]:
        if event.purpose == "draft":
            yield "The cages rattle. Who picks first?"
        else:
            yield "The pitmaster strides in, cracking his whip. Initiative:"
        yield " · ".join(
            f"{player(self.scene, seat)} {faces(*(d for s, d in event.throws if s == seat))}"
            for seat in event.order
        )

    @tell.register
    def _(self, event: ev.Picked) -> Iterator[str]:
        old = self.name(event.instead_of or event.model)
        yield f"{player(self.scene, event.seat)} swaps {old} for {self.name(event.model)}."

    @tell.register
    def _(self, event: ev.Wished) -> Iterator[str]:
        yield f"Your wish list: {', '.join(map(self.name, event.models)) or 'empty'}."

    @tell.register
    def _(self, event: ev.TookReadyMade) -> Iterator[str]:
        takes = "will pick by hand" if event.help == "none" else f"takes a ready-made {event.help}"
        yield f"{player(self.scene, event.seat)} {takes}."

    @tell.register
    def _(self, event: ev.Instructed) -> Iterator[str]:
        if fighter := self.view.fighters.get(event.model):
            orders = describe_standing(self.view, fighter, event.orders)
            yield f"From now on {self.name(event.model)} {orders}."

    @tell.register
    def _(self, event: ev.Deployed) -> Iterator[str]:
        places = ", ".join(f"{model} at {square}" for model, square in event.places)
        yield f"{player(self.scene, event.seat)} drops in: {places}."

    @tell.register
    def _(self, event: ev.RoundBegan) -> Iterator[str]:
        yield from ("", f"**Round {event.round} begins.**")

    @tell.register
    def _(self, event: ev.Activated) -> Iterator[str]:
        yield ""
        yield f"**{self.name(event.model)}** ({player(self.scene, event.seat)}){_DUTIES[event.to]}"

    @tell.register
    def _(self, event: ev.Hunted) -> Iterator[str]:
        does = "rounds on" if event.engaged else "goes for"
        yield from (
            "",
            f"**The pitmaster** {does} {self.name(event.quarry)}, {_REASONS[event.reason]}.",
        )

    @tell.register
    def _(self, event: ev.Moved) -> Iterator[str]:
        squig = self.view.fighters[event.model].kit.is_squig
        gait = "Stomps" if event.model == PITMASTER else "Bounces" if squig else "Scurries"
        yield f"{gait} {inches(dist(event.start, event.end))} to {self.square(event.end)}."

    @tell.register
    def _(self, event: ev.Pushed) -> Iterator[str]:
        yield f"{self.subject(event.model)} is shoved to {self.square(event.end)}."

    @tell.register
    def _(self, event: ev.Shot) -> Iterator[str]:
        verb = shooting_verb(self.view.fighters[event.model].item)
        if event.overwatch:
            attack = f"Overwatch from {self.name(event.model)}"
        elif event.count > 1:
            attack = f"Shot {event.count} at {self.name(event.target)}"
        else:
            attack = f"{verb.capitalize()}s {self.name(event.target)}"
        burst = " The gun bursts!" if event.backfired else ""
        result = "hit!" if event.hit else "miss."
        yield f"{attack} {faces(event.die)} ({event.need}+): {result}{burst}"

    @tell.register
    def _(self, event: ev.Threw) -> Iterator[str]:
        yield f"Lobs its bomb at {self.name(event.target)}."

    @tell.register
    def _(self, event: ev.Cast) -> Iterator[str]:
        zaps = f"{self.subject(event.model)} zaps {self.name(event.target)}"
        yield f"{zaps} {faces(event.die)} (4+): {_POWERS[event.die]}"

    @tell.register
    def _(self, event: ev.Charged) -> Iterator[str]:
        charges = f"Charges {self.name(event.target)}"
        if event.dice:
            result = "slams in!" if event.arrived else "falls short."
            yield f"{charges} {faces(*event.dice, joiner='+')} ({event.need}+): {result}"
        else:
            yield f"{charges}, but finds no way through the crush."

    @tell.register
    def _(self, event: ev.Swung) -> Iterator[str]:
        result = (
            "a triple! The chain wraps round its neck."
            if event.tangled
            else f"bound for {self.square(event.end)}."
        )
        yield f"Swings {faces(*event.dice, joiner='+')}: {result}"

    @tell.register
    def _(self, event: ev.Struck) -> Iterator[str]:
        if event.step is None:
            blow = f"The ball meets {self.name(event.target)}"
        else:
            when = {1: " first", 2: " early", 4: " last"}.get(event.step, "")
            blow = f"{self.subject(event.model)} strikes{when}"
        result = ("miss.", "hit!", "two hits!")[event.hits]
        yield f"{blow} {faces(*event.dice)} ({event.need}+): {result}"

    @tell.register
    def _(self, event: ev.Clubbed) -> Iterator[str]:
        result = "goes off!" if event.went_off else "holds."
        yield f"Its bomb {faces(event.die)} (safe on 3+) {result}"

    @tell.register
    def _(self, event: ev.Exploded) -> Iterator[str]:
        source = {"death": f"{self.subject(event.model)} blows up", "psychic": "Green fire erupts"}
        rolls = ", ".join(f"{self.name(model)} {faces(die)}" for model, die in event.rolls)
        caught = f" ({event.need}+): {rolls}" if rolls else ", and catches nobody."
        yield f"💥 {source.get(event.cause, 'The bomb bursts')}{caught}"

    @tell.register
    def _(self, event: ev.Fell) -> Iterator[str]:
        if event.model == PITMASTER:
            yield "👑 **The pitmaster topples!**"
        else:
            yield f"💀 **{self.name(event.model)}** {_ENDS[(event.model + event.by) % len(_ENDS)]}."

    @tell.register
    def _(self, event: ev.PitmasterHit) -> Iterator[str]:
        if event.hits < HITS_TO_SLAY:
            roar = _ROARS[event.hits - 1]
            yield f"🩸 Hit {event.hits} of {HITS_TO_SLAY} on the pitmaster. {roar}"

    @tell.register
    def _(self, event: ev.Conceded) -> Iterator[str]:
        yield f"🏳️ {player(self.scene, event.seat)} concedes, and the gang scrambles out."
