"""What the house asks the table for, after a mishap."""

from cogs.mordheim.house.presenter import HousePresenter
from tests.cogs.mordheim.helpers import Phone, text_of
from tests.rules.mordheim.helpers import TWELVE


def in_the_house():
    return Phone(HousePresenter(), {"Skaven": "", "Reiklanders": TWELVE}, counters=3)


def after_a_walk(floor, *faces):
    phone = in_the_house().press("Moved").choose(floor).press("Walked, 17%", *faces)
    phone.card = phone.post
    return phone


def test_a_warrior_with_no_profile_is_asked_for_its_numbers_before_it_falls():
    phone = after_a_walk("First floor, 3″ up", 1, 3).press("Dodge the hole").press("Give its")
    assert [blank.name for blank in phone.card.blanks] == ["I", "T", "W", "armour"]
    phone.fill(5, 2, 4, 2, 5)
    assert "fell 3″" in phone.text
    assert "Out of action: Skaven 1" in phone.text


def test_a_stumble_asks_what_is_in_the_way():
    phone = after_a_walk("Ground floor", 1, 5, 2).press("Stumbled into").press("A wall")
    assert "knocked down" in phone.text.casefold()
    assert not phone.state.perils


def test_a_mishap_in_combat_asks_who_is_fighting_and_the_large_count_twice():
    phone = in_the_house().press("Combat").choose("Ground floor").press("Check", 1)
    phone.press("Who is fighting").choose("A warrior").choose("Reiklanders").choose("Ogre")
    phone.press("Pick the victim", 3, 5)
    assert "The house picks 🎲3: **Ogre (Reiklanders)**" in phone.text
    assert "one attack fewer" in phone.text


def test_the_basement_is_listed_until_its_warrior_climbs_out():
    phone = after_a_walk("Ground floor", 1, 3).press("Dodge the hole").press("Give its").fill(6)
    assert "In the basement: a warrior of Skaven" in phone.text
    phone.press("Climb out").choose("Initiative 3").press("Climb, 50%", 2)
    assert "In the basement" not in text_of(phone.post)
