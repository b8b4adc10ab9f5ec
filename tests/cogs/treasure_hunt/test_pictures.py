import pytest

from cogs.treasure_hunt.pictures.floor_plan import floor_plan
from cogs.treasure_hunt.pictures.map import MOST_AREAS, MapPicture
from cogs.treasure_hunt.pictures.pack import PackPicture
from rules.core import SeededDice
from rules.treasure_hunt.state import Area
from rules.treasure_hunt.tables.areas import Place, Site
from rules.treasure_hunt.tables.items import ITEMS
from tests.rules.treasure_hunt.helpers import Party


def sprawl(seed, size):
    dice, state = SeededDice(seed), Party().state
    places = list(Place)
    while (number := len(state.areas) + 1) <= size:
        roomy = [a for a in state.areas if sum(b.parent == a.number for b in state.areas) < 3]
        parent = dice.pick(roomy[-4:])
        state.areas.append(
            Area(
                number=number,
                place=places[number % len(places)],
                site=Site.CAVE,
                parent=parent.number,
                depth=parent.depth + 1,
                unexplored=dice.roll(2) - 1,
            )
        )
    state.at = size
    return state


@pytest.mark.parametrize("seed", range(10))
def test_no_two_areas_are_drawn_in_one_place(seed):
    plan = floor_plan(sprawl(seed, 25).areas)
    assert len(set(plan.values())) == 25


def test_a_huge_map_is_drawn_round_the_party():
    picture = MapPicture.of(sprawl(1, 60))
    assert len(picture.areas) == MOST_AREAS
    assert picture.areas[-1].number == 60
    assert "60 areas" in picture.alt
    assert max(picture.draw().size) < 4096


def test_every_item_can_be_drawn_in_a_hand_and_in_a_pack():
    kinds = list(ITEMS)
    for start in range(0, len(kinds), 3):
        party = Party(1)
        for kind in kinds[start : start + 3]:
            (party.pack if ITEMS[kind].shape else party.hand)(0, kind)
        picture = PackPicture.of(party[0])
        assert all(item.name in picture.alt for item in party[0].hands)
        assert picture.draw().size == (720, 800)
