"""Sections 9 and 10: spells, magic items, identifying and curses."""

import pytest

from rules.core import Refusal
from rules.treasure_hunt import spells
from rules.treasure_hunt.actions import AUTO, GO_HOME, PRESS_ON, Cast, Give, Tactic
from rules.treasure_hunt.fight import arms
from rules.treasure_hunt.gear import light
from rules.treasure_hunt.tables.terms import Spell
from tests.rules.treasure_hunt.helpers import BACK, GAME, ONWARD, Party, duel, kinds


def casting(spell, **more):
    return {0: Tactic(how="cast", spell=spell, **more)}


def caster(spell, *creatures, source="book"):
    party = Party(1).meet(*creatures)
    party.pack(0, source, spell=spell)
    party.state.fight.tactics = casting(spell)
    return party


def in_camp(spell, place="tunnel", **options):
    party = Party(place=place, **options).camp()
    party.pack(0, "scroll", spell=spell)
    return party


def test_the_spell_table():
    def revealed(total):
        party = Party().camp()
        scroll = party.floor("scroll")
        party.handle(0, "identify", scroll, 3, total // 2, total - total // 2)
        return scroll.spell

    expected = "light speed heal courage ice fire shield lightning petrify platform teleport"
    assert [revealed(total) for total in range(2, 13)] == expected.split()


def test_light_lasts_this_segment_and_three_more():
    party = in_camp("light", lit=False)
    party.act(0, Cast(spell=Spell.LIGHT), 5)
    lit = []
    for party.state.segment in range(2, 7):
        lit.append(light.is_lit(party.state))
    assert lit == [True, True, True, True, False]


@pytest.mark.parametrize(
    ("spell", "field", "value"),
    [
        ("speed", "speed", True),
        ("courage", "courage", True),
        ("shield", "shielded", True),
        ("heal", "hp", 3),
    ],
)
def test_th61_helpful_spells_go_on_any_hero_and_a_failure_costs_only_the_use(spell, field, value):
    party = in_camp(spell)
    party.pack(0, "scroll", spell=spell)
    party[1].hp = 1
    party.act(0, Cast(spell=spell, ally=1), 2)
    assert getattr(party[1], field) != value
    party.act(0, Cast(spell=spell, ally=1), 3)
    assert (getattr(party[1], field), party[0].pack, party[0].hp) == (value, [], 4)


def test_th4_healing_stops_at_the_starting_value():
    party = in_camp("heal")
    party[0].hp = 3
    party.act(0, Cast(spell=Spell.HEAL), 3)
    assert party.hp == [4, 4]


def test_a_shield_spell_is_cast_once_in_a_fight_and_cuts_strikes():
    party = caster("shield", "ogre")
    party.hand(0, "club")
    party.cycle(3)
    party.cycle(1)
    assert (party.hp, party.told("acted")[0].how) == ([3], "attack")


@pytest.mark.parametrize(("creature", "left"), [("worm", 2), ("fungal_beast", 2), ("slime", 0)])
def test_fire_has_reach_and_hurts_anything_a_fungal_beast_double(creature, left):
    party = caster("fire", creature)
    party.cycle(2)
    party.cycle(3)
    assert (party.hp, party.foe_hp) == ([4], [left])


def test_th10_ice_freezes_a_creature_out_of_its_next_exchange_and_its_abilities():
    party = caster("ice", "troll", source="scroll")
    party.hand(0, "club")
    party.cycle(3)
    party.cycle()
    assert (party.foe_hp, party.line[0].frozen) == ([1], False)


def test_th10_a_frozen_hero_and_a_frozen_creature_both_just_thaw():
    party = duel("worm")
    party[0].frozen = party.line[0].frozen = True
    party.cycle()
    assert (party.hp, party.foe_hp, party[0].frozen, party.line[0].frozen) == (
        [4],
        [3],
        False,
        False,
    )


def test_petrify_is_melee_and_does_no_damage():
    party = caster("petrify", "worm")
    party.cycle(2)
    party.cycle(3)
    assert (party.hp, party.foe_hp, party.line[0].frozen) == ([3], [3], True)


@pytest.mark.parametrize(
    ("leap", "aim", "left"), [(3, None, [2, 3, 2]), (4, None, [2, 3, 1]), (4, 1, [2, 2, 2])]
)
def test_lightning_leaps_to_the_weakest_or_the_chosen(leap, aim, left):
    party = caster("lightning", "worm", "worm", "lizard")
    party.cycle(3, leap, tactics=casting("lightning", aim=aim))
    assert party.foe_hp == left


def test_th62_fire_in_camp_melts_a_frozen_area_and_is_refused_elsewhere():
    party = in_camp("fire", "frozen")
    party.act(0, Cast(spell=Spell.FIRE), 3)
    assert party.state.here.place == "lake"
    with pytest.raises(Refusal, match="would do nothing"):
        in_camp("fire").act(0, Cast(spell=Spell.FIRE))


def test_platform_bridges_what_section_5_allows():
    party = in_camp("platform", "crevice")
    party.act(0, Cast(spell=Spell.PLATFORM), 3)
    party.answer(PRESS_ON, *ONWARD)
    for place in ("submerged", "crush", "tunnel"):
        with pytest.raises(Refusal, match="would do nothing"):
            in_camp("platform", place).act(0, Cast(spell=Spell.PLATFORM))


def test_teleport_ends_the_delve_from_camp_with_the_finds_and_from_a_fight_without():
    party = in_camp("teleport")
    party.floor("gold_bar")
    party.act(0, Cast(spell=Spell.TELEPORT), 3)
    assert GAME.outcome(party.state).party_score == 3

    party = caster("teleport", "dragon", source="scroll").ask_fight(at_cycle=2)
    party.hand(0, "club"), party.floor("gold_bar")
    party.answer(casting("teleport")[0], 3)
    assert (party.state.ending, GAME.outcome(party.state).party_score) == ("teleported", 0)


def test_a_book_that_teleports_its_reader_out_counts_as_used():
    party = caster("teleport", "dragon").ask_fight(at_cycle=2)
    party.hand(0, "club")
    party.answer(casting("teleport")[0], 3)
    assert GAME.outcome(party.state).party_score == 0


def test_teleport_can_be_chosen_in_a_hopeless_fight():
    party = caster("teleport", "demon", source="scroll").ask_fight()
    party.answer(casting("teleport")[0], 3)
    assert (party.state.ending, party.hp) == ("teleported", [4])


@pytest.mark.parametrize(("depth", "faces", "ending"), [(1, BACK, None), (2, (3,), "teleported")])
def test_d12_standing_orders_teleport_home_from_depth_2(depth, faces, ending):
    party = in_camp("teleport")
    party.state.here.depth = depth
    party.answer(GO_HOME, *faces)
    assert party.state.ending == ending


def test_th32_one_spell_a_fight_in_an_unbroken_run_from_any_source():
    party = caster("fire", "dragon", source="scroll")
    party.pack(0, "scroll", spell="ice"), party.pack(0, "book", spell="fire")
    party[0].frozen = True
    party.cycle()
    party.cycle(6)
    assert list(spells.sources(party.state, party[0])) == ["fire"]
    party.cycle(6, tactics={0: Tactic(how="fend")})
    with pytest.raises(Refusal, match="one spell a fight"):
        party.ask_fight(at_cycle=4).act(0, casting("fire")[0])
    assert arms.is_hopeless(party.state)


def test_a_book_has_four_uses_and_is_worth_2_only_while_unused():
    party = caster("fire", "dragon", "dragon")
    assert party[0].wealth == 2
    party.cycle(1)
    assert party[0].wealth == 0
    for _ in range(3):
        party.cycle(1)
    assert party[0].pack == []


def test_th58_a_wand_never_runs_out_but_works_only_held_and_in_combat():
    party = caster("fire", "worm", source="wand").ask_fight()
    party.answer(casting("fire")[0], 3)
    party.answer(casting("fire")[0], 3)
    assert (party.foe_hp, kinds(party[0].hands)) == ([1], ["wand"])

    party = Party().camp()
    party.hand(0, "wand", spell="speed")
    with pytest.raises(Refusal, match="only in combat"):
        party.act(0, Cast(spell=Spell.SPEED))


def test_th66_silence_stops_spells():
    party = in_camp("speed")
    party.state.visit.silenced = True
    with pytest.raises(Refusal, match="Silence"):
        party.act(0, Cast(spell=Spell.SPEED))


@pytest.mark.parametrize(
    ("creatures", "thrifty", "left"),
    [("ghost skeleton wolf", False, [0, 0, 1]), ("ghost", True, [1]), ("zombie", False, [1])],
)
def test_d5_th28_standing_orders_raise_the_symbol_against_the_worst_before_fright(
    creatures, thrifty, left
):
    party = Party().meet(*creatures.split())
    party.hand(1, "holy_symbol"), party.order(1, thrifty=thrifty)
    party.engage()
    assert (party.foe_hp, bool(party[1].hands)) == (left, all(left))
    assert party.wp == ([1, 1] if thrifty else [2, 2])


def test_a_symbol_raised_by_hand_can_end_the_fight_before_anyone_answers():
    party = Party().meet("zombie", family="undead").ask_fight()
    symbol = party.pack(0, "holy_symbol")
    with pytest.raises(Refusal, match="only in the hand"):
        party.handle(0, "use", symbol)
    party.handle(0, "hold", symbol)
    assert not party.handle(0, "use", symbol).same_question
    assert party.state.asking == "camp"


@pytest.mark.parametrize(("face", "left"), [(4, [1, 0, 0]), (3, [1, 1, 1])])
def test_th57_one_whistle_roll_sends_off_every_beast_escorts_too(face, left):
    party = Party().meet("goblin", "wolf", "slime")
    party.hand(0, "magic_whistle"), party.hand(1, "magic_whistle")
    party.engage(face)
    assert party.foe_hp == left


def test_th57_a_packed_horn_drops_a_ration_on_every_fifth_arrival():
    party = Party()
    party.pack(0, "horn_of_plenty")
    floors = []
    for _ in range(5):
        party.state.here.crossed = True
        party.camp().answer(PRESS_ON, *ONWARD)
        floors.append(kinds(party.state.floor))
    assert floors == [[], [], [], [], ["ration"]]


@pytest.mark.parametrize(
    ("power", "creature", "hp"),
    [("cursed", "ogre", 2), ("deflection", "dragon", 4), ("deflection", "ogre", 3)],
)
def test_magic_shields(power, creature, hp):
    party = duel(creature, "magic_shield", power=power)
    party.cycle(1)
    assert party.hp == [hp]


def test_a_floating_shield_needs_no_hand_and_a_hero_has_only_one():
    party = Party(1).camp()
    party.hand(0, "spear")
    party.handle(0, "take", party.floor("magic_shield", power="floating"))
    with pytest.raises(Refusal, match="free hand"):
        party.handle(0, "take", party.floor("magic_shield", power="floating"))
    party.meet("cave_bear").cycle(1)
    assert party.hp == [3]


@pytest.mark.parametrize(
    ("power", "faces", "left"), [("keen", (3,), 1), ("swift", (2, 3), 2), ("cursed", (3,), 3)]
)
def test_magic_weapons(power, faces, left):
    party = duel("worm", "magic_blade", power=power)
    party.cycle(*faces)
    assert party.foe_hp == [left]


@pytest.mark.parametrize(
    ("kind", "powers"),
    [
        ("magic_shield", "cursed floating floating floating deflection deflection"),
        ("magic_spear", "cursed swift swift swift keen keen"),
    ],
)
def test_the_hidden_power_is_rolled_only_when_it_is_revealed(kind, powers):
    party = Party().camp()
    items = [party.floor(kind) for _ in range(6)]
    assert all(item.power is None for item in items)
    for face, item in enumerate(items, start=1):
        party.handle(0, "identify", item, 3, face)
    assert [item.power for item in items] == powers.split()
    assert [item.wealth for item in items] == [0, 1, 1, 1, 1, 1]


def test_th59_one_test_an_item_and_then_forcing_which_spends_no_use():
    party = Party().camp()
    scroll = party.floor("scroll")
    party.handle(0, "identify", scroll, 2)
    with pytest.raises(Refusal, match="one test"):
        party.handle(1, "identify", scroll)
    party.handle(1, "force", scroll, 3, 4)
    assert (scroll.spell, scroll.uses, party.hp) == ("fire", 1, [4, 3])


def test_th59_forcing_may_kill_and_the_dead_are_no_longer_waited_on():
    party = Party().camp()
    party[0].hp = 1
    assert party.handle(0, "force", party.floor("magic_club"), 1).same_question
    assert (GAME.waiting_on(party.state), party.state.floor) == ([1], [])


def test_th59_the_surface_reveals_the_rest_and_a_curse_is_worthless():
    party = Party()
    party.pack(0, "magic_club", "magic_club", studied=True)
    party.camp().answer(GO_HOME, *BACK)
    party.answer(GO_HOME, 1, 6)
    assert GAME.outcome(party.state).party_score == 1


def test_th60_a_forced_curse_binds():
    party = Party().camp()
    blade = party.floor("magic_blade")
    party.handle(0, "force", blade, 1)
    for verb in ("drop", "stow"):
        with pytest.raises(Refusal, match="bound"):
            party.handle(0, verb, blade)
    with pytest.raises(Refusal, match="bound"):
        party.act(0, Give(item=blade.id, to=1))
    with pytest.raises(Refusal, match="no hand"):
        party.handle(0, "hold", party.floor("spear"))


def test_th60_a_curse_found_by_a_test_can_be_left_behind():
    party = Party().camp()
    party.handle(0, "identify", party.hand(0, "magic_spear"), 3, 1)
    party.floor("magic_club")
    party.answer(AUTO, 3, 1, *ONWARD)
    assert party[0].gear == party[1].gear == []
