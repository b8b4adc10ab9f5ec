"""A tiny game for testing the host: each round everyone stays or pushes their luck on a die."""

from typing import Annotated, Literal

import discord
from discord import app_commands
from discord.ext import commands
from PIL import Image
from pydantic import Field

from bot.app.extension import THREAD_HELP, Deadline, Extension
from bot.kit.cards import Blank, Button, Card, Form
from bot.kit.context import HandOver, Play
from bot.kit.pictures import Picture
from bot.kit.presenter import Presenter, Question
from bot.kit.text import faces, plain
from rules.core import (
    Event,
    Formats,
    Game,
    Model,
    Outcome,
    PlayerText,
    Preview,
    Refusal,
    Step,
    Value,
)


class Options(Value):
    rounds: int = 3


class Runner(Model):
    name: PlayerText
    score: int = 0
    answer: Literal["stay", "push"] | None = None
    charm: int = 0


class Race(Model):
    rounds_left: int
    runners: list[Runner]


class Answer(Value):
    kind: Literal["stay", "push"]


class Rename(Value):
    kind: Literal["rename"] = "rename"
    name: PlayerText


class Boast(Value):
    kind: Literal["boast", "crash"]


class Fact(Event):
    kind: Literal["charm", "rolled", "renamed", "boasted", "round"]
    seat: int = 0
    number: int = 0
    name: PlayerText = ""


class View(Model):
    names: list[str]
    scores: list[int]
    rounds_left: int
    charm: int | None


class Toy(Game):
    key = "toy"
    min_seats, max_seats = 2, 4
    formats = Formats(
        options=Options,
        entry=Runner,
        state=Race,
        action=Annotated[Answer | Rename | Boast, Field(discriminator="kind")],
        event=Fact,
    )

    def set_up(self, options, entries, dice):
        events = [Fact(kind="round", number=options.rounds)]
        for seat, runner in enumerate(entries if self.has_secrets else ()):
            runner.charm = dice.roll(1000) + 7000
            events.append(Fact(kind="charm", seat=seat, number=runner.charm, audience=(seat,)))
        race = Race(rounds_left=options.rounds, runners=entries)
        return Step(race, events, reveals=self.has_secrets)

    def apply(self, state, seat, action, dice):
        runner = state.runners[seat]
        if not state.rounds_left:
            raise Refusal("The race is over.")
        if action.kind == "crash":
            dice.d6()
            raise RuntimeError(f"a bug that quotes the charm {runner.charm}")
        if action.kind == "boast":
            told = Fact(kind="boasted", seat=seat, number=runner.charm)
            return Step(state, [told], same_question=True, reveals=True)
        if action.kind == "rename":
            if any(other.name == action.name for other in state.runners):
                raise Refusal(f"Someone is already called {action.name}.")
            runner.name = action.name
            told = Fact(kind="renamed", seat=seat, name=action.name)
            return Step(state, [told], same_question=True)
        runner.answer = action.kind
        if self.waiting_on(state):
            return Step(state, [], same_question=True)
        events = []
        for seat, runner in enumerate(state.runners):
            if runner.answer == "push":
                runner.score += (face := dice.d6())
                events.append(Fact(kind="rolled", seat=seat, number=face))
            runner.answer = None
        state.rounds_left -= 1
        return Step(state, [*events, Fact(kind="round", number=state.rounds_left)])

    def waiting_on(self, state):
        return [s for s, r in enumerate(state.runners) if state.rounds_left and not r.answer]

    def view(self, state, seat):
        return View(
            names=[runner.name for runner in state.runners],
            scores=[runner.score for runner in state.runners],
            rounds_left=state.rounds_left,
            charm=None if seat is None else state.runners[seat].charm,
        )

    def choices(self, view):
        return [Answer(kind="stay"), Answer(kind="push")]

    def default(self, view):
        return Answer(kind="push")

    def preview(self, view, action):
        return Preview()

    def outcome(self, state):
        if state.rounds_left:
            return None
        scores = tuple(runner.score for runner in state.runners)
        winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores) > 0)
        return Outcome(winners=winners, scores=scores, party_score=sum(scores))

    def line_up(self, options, dice):
        return [Runner(name=name) for name in ("Hare", "Tortoise")]

    def disguised(self, state, seat, dice):
        for number, runner in enumerate(state.runners):
            if number != seat:
                runner.charm = dice.roll(1000) + 7000
        return state

    def figures(self, state):
        return [("score", runner.score) for runner in state.runners]


class Swatch(Picture, kind="toy.swatch"):
    def draw(self):
        return Image.new("RGB", (8, 8), "teal")


class ToyPresenter(Presenter):
    title, blurb, colour = "Toy Race", "Stay or push.", 0x008080
    how_to_play = ("Push to roll a die.",)
    computer_players = True

    def __init__(self, extra_seat="Add a runner", **traits):
        self.game = type("Toy", (Toy,), traits)()
        self.extra_seat = extra_seat

    def new_entry(self, lobby, name):
        return Runner(name=name)

    def seat_name(self, scene, seat):
        return scene.view.names[seat]

    def headline(self, scene, events):
        return f"{scene.view.rounds_left} TO GO"

    def narrate(self, scene, events):
        wording = {
            "charm": "Your charm is {number}.",
            "rolled": "{who} runs {die}",
            "renamed": "Now called {name}.",
            "boasted": "{who} shows {number}.",
            "round": "{number} rounds left.",
        }
        return [
            wording[event.kind].format(
                who=plain(scene.view.names[event.seat]),
                name=plain(event.name),
                number=event.number,
                die=faces(event.number),
            )
            for event in events
        ]

    def situation(self, scene):
        return ["Scores: " + " ".join(map(str, scene.view.scores))]

    def question(self, scene):
        buttons = [Button(verb=verb, label=verb.title()) for verb in ("stay", "push")]
        return Question(["Stay or push?"], [*buttons, Button(verb="me", label="Me", lasting=True)])

    def final_picture(self, scene):
        return Swatch(alt="The finish")

    def result(self, scene, outcome):
        return [f"{plain(scene.view.names[seat])} wins." for seat in outcome.winners]

    def turning_points(self, scene, events):
        return [f"Dice rolled: {sum(event.kind == 'rolled' for event in events)}"]

    def press(self, desk, press):
        match press.verb:
            case "stay" | "push":
                return Play([(seat, Answer(kind=press.verb)) for seat in desk.answering])
            case "boast" | "crash":
                return Play([(press.number(), Boast(kind=press.verb))], then=panel)
            case "name":
                return Form(title="Name", verb="named", blanks=[Blank(name="name", label="Name")])
            case "named":
                return Play([(desk.seat, Rename(name=press.fields["name"]))], then=panel)
            case "rest":
                return HandOver(desk.seats[-1], to_orders=True)
        return panel(desk)


def panel(desk):
    view = desk.view(desk.seat)
    return Card(
        lines=[f"{plain(view.names[desk.seat])}, charm {view.charm}"],
        controls=[
            Button(verb="boast", args=[desk.seat], label="Boast", lasting=True),
            Button(verb="crash", args=[desk.seat], label="Crash", lasting=True),
            Button(verb="name", label="Rename", opens_form=True),
            Button(verb="rest", label="Rest"),
        ],
    )


def toy(**traits):
    """The game as /toy. Traits such as `has_secrets=True` or `at_table=True` change its kind."""
    presenter = ToyPresenter(**traits)

    class ToyCog(commands.GroupCog, name="toy"):
        def __init__(self, host):
            self.host = host

        @app_commands.command(description="Start a race")
        @app_commands.describe(thread=THREAD_HELP)
        async def start(
            self,
            interaction: discord.Interaction,
            rounds: int = 3,
            deadline: Deadline = 24,
            thread: bool = False,
        ):
            await self.host.start(
                interaction, presenter, Options(rounds=rounds), deadline, thread=thread
            )

        @app_commands.command(description="Rename your runner")
        async def rename(self, interaction: discord.Interaction, name: str):
            action = Rename(name=name)
            await self.host.act(interaction, presenter, lambda desk: Play([(desk.seat, action)]))

    return Extension(presenters=[presenter], cogs=[ToyCog])
