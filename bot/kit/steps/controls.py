"""The buttons and menus of a draft."""

from collections.abc import Sequence

from bot.kit.cards import Button, Menu, Option
from bot.kit.steps.draft import Unanswered
from bot.kit.text import clip
from rules.core import Refusal

_MOST_BUTTONS = 8
_ROOM = 60


def answer_controls(
    question: Unanswered, so_far: Sequence[str], *, lasting: bool
) -> list[Button | Menu]:
    """`so_far` is the builder's key and then its answers."""
    picks = question.picks
    if question.several:
        fewest, most = question.several
        options = [option(pick.label, str(place), pick.note) for place, pick in enumerate(picks)]
        return [
            Menu(
                verb="several",
                args=fitted(so_far),
                lasting=lasting,
                placeholder=clip(question.prompt, 150),
                options=options,
                fewest=fewest,
                most=most,
            )
        ]
    rest = [pick for pick in picks if not pick.button]
    listed = rest if len(picks) > _MOST_BUTTONS or any(pick.note for pick in rest) else []
    controls: list[Button | Menu] = []
    if listed:
        options = [option(pick.label, str(pick.key), pick.note) for pick in listed]
        controls.append(
            Menu(
                verb="build",
                args=fitted(so_far),
                lasting=lasting,
                placeholder=clip(question.prompt, 150),
                options=options,
            )
        )
    return controls + [
        Button(
            verb="build",
            args=fitted([*so_far, str(pick.key)]),
            lasting=lasting,
            label=clip(pick.label, 80),
            style="primary",
        )
        for pick in picks
        if pick.button or not listed
    ]


def back_button(so_far: Sequence[str], *, lasting: bool = False) -> Button:
    if len(so_far) < 2:
        return Button(verb="more", label="Back", lasting=True)
    return Button(verb="back", args=so_far[:-1], label="Back", lasting=lasting)


def fitted(args: Sequence[str]) -> Sequence[str]:
    if len(" ".join(["several", *args])) > _ROOM:
        raise Refusal("That is more than the menus can hold. Go back, or type the order instead.")
    return args


def option(label: str, value: str, note: str | None) -> Option:
    return Option(
        label=clip(label, 100), value=value, description=clip(note, 100) if note else None
    )
