import re
from typing import get_args

import pytest

from bot.kit.context import Player, Scene
from cogs.treasure_hunt.presenter import PRESENTER
from rules.core import SeededDice
from rules.treasure_hunt.events import HuntEvent
from rules.treasure_hunt.fight import cycle, opening
from rules.treasure_hunt.party import READY_MADE
from rules.treasure_hunt.referee import DelveOver, Referee
from rules.treasure_hunt.state import Options
from rules.treasure_hunt.tables.creatures import Creature
from tests.cogs.treasure_hunt.helpers import Phone
from tests.rules.treasure_hunt.helpers import GAME, Party

UNPOLISHED = re.compile(r"None|[{}_]|\.\.|  | [.,:]|\b(\w+) \1\b|\b[Aa] [AEIOU]")


def test_every_kind_of_event_is_told_in_clean_sentences():
    untold = {event.model_fields["kind"].default for event in get_args(HuntEvent)}
    untold -= {"warded"}  # Too rare for chance; the next test has it.
    untold -= {"said", "covering", "haunted", "joined", "took_lead"}  # These options are off.
    untold -= {"left_behind", "lair_entered", "master_slain"}
    players = [Player(name) for name in ("Ann", "Bo", "Cy", "Di")]
    for seed in range(40):
        dice = SeededDice(seed)
        step = GAME.set_up(Options(site=("cave", "dungeon")[seed % 2]), READY_MADE, dice)
        while True:
            waiting = GAME.waiting_on(step.state)
            story = PRESENTER.narrate(
                Scene(GAME.view(step.state, None), players, waiting), step.events
            )
            assert not UNPOLISHED.search("\n".join(story)), story
            untold -= {event.kind for event in step.events}
            if not waiting:
                break
            view = GAME.view(step.state, waiting[0])
            action = dice.pick(GAME.choices(view)) if dice.d6() == 1 else GAME.default(view)
            step = GAME.apply(step.state, waiting[0], action, dice)
    assert untold == set()


@pytest.mark.parametrize("creature", Creature)
def test_a_fight_with_any_creature_is_told_in_clean_sentences(creature):
    party = Party(3).meet(creature, armament=(6, 3))
    for hero, name in zip(party.state.heroes, ("Una", "Tam", "Pip"), strict=True):
        hero.name = name
    party.hand(0, "club")
    party.hand(1, "magic_whistle")
    party.pack(2, "book", spell="lightning")
    referee, fight = Referee(party.state, SeededDice(creature)), party.state.fight
    fight.cycle = 0
    try:
        opening.engage(referee, fight)
        while party.state.foes and fight.cycle < 4:
            cycle.play_cycle(referee, fight)
    except DelveOver:
        pass
    party.events = referee.events
    story = Phone(party).story
    assert creature.label in story
    assert not UNPOLISHED.search(story), story


def test_a_blow_shows_its_die_beside_the_number_it_needed():
    party = Party().meet("ogre")
    party.hand(0, "club")
    party.hand(1, "spear")
    party.cycle(2, 5)
    first, second = Phone(party).story.splitlines()
    assert re.fullmatch(r"A 🎲2 \(3\+\) misses\. .*: \*\*−2 HP\*\*\.", first)
    assert re.fullmatch(r"B 🎲5 \(3\+\) \w+ Ogre 1: 1 HP left\.", second)
