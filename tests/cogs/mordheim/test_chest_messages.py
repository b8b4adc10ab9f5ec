from cogs.mordheim.chest.commands import ChestCog
from rules.mordheim.battle.casualties import Rout
from tests.cogs.mordheim.helpers import Phone


def test_a_battle_without_rosters_ends_with_nothing_to_apply():
    phone = Phone(ChestCog.presenter, {"Ann": "", "Bo": ""}, every_roll=True)
    phone.report(Rout(warband=1))
    assert [(list(card.controls), len(card.lines)) for card in phone.sheets()] == [([], 7), ([], 6)]


def test_a_layout_of_closer_counters_gives_one_spacing():
    phone = Phone(ChestCog.presenter, dict.fromkeys("ABCDEFGH", ""), table="4x4")
    for text in (phone.text, repr(phone.press("Layout").card)):
        assert "7″" in text
        assert "10″" not in text
