import pytest

from cogs.treasure_hunt import codes
from cogs.treasure_hunt.presenter import PRESENTER
from rules.treasure_hunt.actions import GO_HOME, Give, Handle, Rest, Route, SpendAid, Tactic
from tests.cogs.treasure_hunt.helpers import Phone
from tests.rules.treasure_hunt.helpers import Party, kinds


def laden_at_a_rope():
    party = Party()
    party.hand(0, "club")
    party.hand(0, "lantern")
    party.pack(0, "oil_container", "oil_container", "canteen", "ration", "ration", "flint")
    party.floor("rope", "gold_bar")
    return Phone(party.camp()).open("pack")


def test_the_pack_says_which_finds_would_fit_and_the_best_is_one_click():
    phone = laden_at_a_rope()
    assert "**Pack 17/20**: 2 Oil Containers (5 each), Canteen (3), 2 Rations, Flint" in phone.text
    assert "Would fit: Gold Bar (worth 3)" in phone.text
    assert "No room for: Rope" in phone.text
    assert "Club, Lantern" in phone.card.picture.alt
    assert "Wealth 3" in phone.press("Take Gold Bar").card.title


def test_what_does_not_fit_is_refused_with_its_cures():
    phone = laden_at_a_rope().press("Take…").choose("Take Rope")
    assert "The Rope needs a clear row of 5 cells." in phone.text
    assert "Nothing has changed." in phone.text
    assert kinds(phone.party.state.floor) == ["rope", "gold_bar"]
    assert phone.buttons == ["Give to B"]

    phone.choose("Drop Canteen")
    assert "rope" in kinds(phone.party[0].pack)
    assert kinds(phone.party.state.floor) == ["gold_bar", "canteen"]


def test_what_does_not_fit_can_go_to_a_friend():
    phone = laden_at_a_rope().press("Take…").choose("Take Rope").press("Give to B")
    assert kinds(phone.party[1].gear) == ["rope"]


def test_crafting_casting_and_identifying_show_their_odds_and_are_told():
    party = Party()
    party.floor("wood", "moss", "magic_blade")
    party.pack(0, "scroll", spell="heal")
    party[1].hp = 1
    phone = Phone(party.camp()).open("pack")

    assert phone.press("Craft…").choose("Craft Torch").story == "A makes a Torch."
    phone.press("Magic…")
    assert phone.options["Force Magic Blade"] == "Costs 1 HP. 1 in 6 is cursed"
    phone.choose("Cast Heal on B, 3+, 67%", 4)
    assert phone.story == "A 🎲4 (3+) casts Heal. The Heal Scroll crumbles. B gains 2 HP."
    assert "**a Keen Blade**" in phone.press("Identify Magic Blade, 3+, 67%", 5, 6).story


def test_a_long_menu_pages_and_loses_no_option():
    party = Party(4)
    party.pack(0, "moss", "slime", "flint", "crystal", "mushroom", "scrap_metal", "ration")
    party.pack(0, "bolt", "vines", "necklace")
    phone = Phone(party.camp()).open("pack").press("Give…")
    first = set(phone.options)
    assert len(first) == 25
    assert len(first | set(phone.press("More (page 1 of 2)").options)) == 30


def test_a_fights_choices_show_their_odds_and_what_a_miss_costs():
    party = Party().meet("ogre").ask_fight()
    party.hand(0, "club")
    party.pack(0, "scroll", spell="fire")
    party[0].hp = 2
    phone = Phone(party).open("other")
    assert phone.options["Club → Ogre 1, 3+, 67%"] == "A miss is death"

    phone.choose("Fire Scroll → Ogre 1, 3+, 67%, safe, 1 use")
    assert party.state.answers[0].spell == "fire"
    assert "A: Fire Scroll 3+, 67%, safe, 1 use" in PRESENTER.situation(phone.scene)


def test_a_player_of_two_heroes_is_led_from_one_answer_to_the_next():
    party = Party(3).meet("ogre").ask_fight()
    phone = Phone(party, 0, 1).open("other")
    assert phone.choose("Fend").card.title == "B · HOW DO YOU FIGHT?"
    assert phone.choose("Fend").card is None
    assert phone.desk.waiting == [2]


def test_a_vote_to_rest_leaves_the_way_still_to_choose():
    phone = Phone(Party().camp()).open("answer", codes.encode(Rest()))
    assert "Now pick the way to go" in phone.text
    assert 0 in phone.desk.waiting


def test_standing_orders_are_set_from_menus():
    phone = Phone(Party().camp()).open("orders").choose("March at the back").choose("Keep my")
    assert "Now: March at the back · Keep my things" in phone.text
    assert (phone.party[0].orders.place, phone.party[0].orders.shares) == ("back", False)


@pytest.mark.parametrize("verb", ["pack", "other", "orders", "work", "choose", "order"])
def test_nobody_opens_or_plays_another_heros_seat(verb):
    assert "not yours" in Phone(Party().camp(), 0).open(verb, 1, "auto").text


@pytest.mark.parametrize("code", ["", "dance", "handle,juggle,1", "give,x,y"])
def test_a_button_that_means_nothing_says_so(code):
    assert "out of date" in Phone(Party().camp()).open("work", 0, code).text


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (GO_HOME, "route,home"),
        (Route(way="explore", area=3), "route,explore,3"),
        (Handle(verb="take", item=17), "handle,take,17"),
        (Give(item=4, to=0), "give,4,0"),
        (Rest(wanted=False), "rest,False"),
        (SpendAid(shift=-2), "aid,-2"),
        (Tactic(how="cast", spell="heal", ally=0), "tactic,cast,,heal,0"),
    ],
)
def test_posted_buttons_keep_their_meaning(action, code):
    assert (codes.encode(action), codes.decode(code)) == (code, action)


def test_a_hand_is_freed_by_stowing_before_anything_is_dropped():
    party = Party()
    party.hand(0, "club")
    party.hand(0, "blade")
    party.floor("shield")
    party.pack(0, "oil_container", "oil_container", "canteen")
    phone = Phone(party.camp()).open("pack").press("Take…").choose("Take Shield")
    assert "could stow" in phone.text
    assert "shield" in kinds(phone.press("Stow").party[0].hands)
    assert not party.state.floor
