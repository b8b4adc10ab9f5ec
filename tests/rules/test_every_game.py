"""One suite for every game that the bot lists, and proof that it finds what it looks for."""

from dataclasses import replace

import pytest

from bot.__main__ import extensions
from bot.suite import check_book, check_secrets, check_wording, play_at_random
from rules.core import SeededDice
from tests.support.toy import Fact, Toy

PRESENTERS = {p.game.key: p for extension in extensions() for p in extension.presenters}
SECRETIVE = [key for key, presenter in PRESENTERS.items() if presenter.game.has_secrets]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("key", PRESENTERS)
def test_random_play_ends_saves_refuses_cleanly_and_repeats(key, seed):
    game = PRESENTERS[key].game
    assert game.outcome(play_at_random(game, seed)) is not None


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("key", PRESENTERS)
def test_the_fullest_matches_fit_discord_and_awkward_names_stay_plain(key, seed):
    assert check_wording(PRESENTERS[key], seed) > 0


@pytest.mark.parametrize("key", PRESENTERS)
def test_the_rule_book_prints_the_tables_that_the_rules_use(key):
    check_book(PRESENTERS[key].game)


@pytest.mark.parametrize("key", PRESENTERS)
def test_changing_what_is_hidden_changes_nothing_that_others_get(key):
    check_secrets(PRESENTERS[key].game, range(2 if key in SECRETIVE else 1))


def altered(game, **members):
    return type("Altered", (type(game),), members)()


@pytest.mark.parametrize("to", ["everyone", "onlookers", "rivals"])
@pytest.mark.parametrize("key", SECRETIVE)
def test_the_suite_finds_a_seats_secret_in_other_views(key, to):
    game = PRESENTERS[key].game

    def view(self, state, seat):
        honest = game.view(state, seat)
        if to != "everyone" and (seat is None) != (to == "onlookers"):
            return honest
        # A subclass, whose added field a dump of the view would not even show.
        return leaky.model_construct(**dict(honest), leak=game.view(state, 0))

    leaky = type("Leaky", (type(first_view(game)),), {"__annotations__": {"leak": object}})
    with pytest.raises(AssertionError, match="hidden from them"):
        check_secrets(altered(game, view=view))


def first_view(game):
    options, dice = game.formats.options.validate_python({}), SeededDice(0)
    return game.view(game.set_up(options, game.line_up(options, dice), dice).state, None)


@pytest.mark.parametrize("key", SECRETIVE)
def test_the_suite_finds_secrets_that_are_undeclared_or_never_disguised(key):
    game = PRESENTERS[key].game
    with pytest.raises(AssertionError, match="no has_secrets"):
        check_secrets(altered(game, has_secrets=False))
    with pytest.raises(AssertionError, match="never changes"):
        check_secrets(altered(game, disguised=lambda self, state, seat, dice: state), [0])


def test_the_suite_finds_a_secret_told_in_a_public_event():
    honest = altered(Toy(), has_secrets=True)

    def apply(self, state, seat, action, dice):
        step = honest.apply(state, seat, action, dice)
        return replace(step, events=[Fact(kind="boasted", number=state.runners[seat].charm)])

    check_secrets(honest)
    with pytest.raises(AssertionError, match="something that is hidden"):
        check_secrets(altered(honest, apply=apply))
