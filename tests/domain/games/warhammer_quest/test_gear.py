"""Claiming, equipping and losing gear; items and conditions."""

import pytest
from marshmallow import ValidationError

from domain.games.warhammer_quest.content.schema import GearType
from domain.games.warhammer_quest.state import Gear
from tests.domain.games.warhammer_quest.cards import (
    ConditionFactory,
    EventFactory,
    FortuneFactory,
    GearFactory,
    ItemFactory,
    effects,
    named,
)
from tests.domain.games.warhammer_quest.table import ANN, BO, Scenario

AXE, BOW, CLUB = (GearFactory(id=name, type=GearType.WEAPON) for name in ("axe", "bow", "club"))
MAIL, PLATE = (GearFactory(id=name, type=GearType.ARMOUR) for name in ("mail", "plate"))
RING = GearFactory(id="ring", copies=4)
COAT = GearFactory(id="coat", health=3)
LEGENDS = (
    GearFactory(id="anns-crown", hero="ann"),
    GearFactory(id="anns-horn", hero="ann"),
    GearFactory(id="bos-lamp", hero="bo"),
)


def finding(card, *worn, capacity=None, wounds=0, depleted=False):
    """Ann, wearing some gear, has just claimed a card."""
    table = Scenario(card, gear=named(card.id))
    table.wear(ANN, *worn, depleted=depleted)
    table.set_hero(ANN, wounds=wounds, capacity=capacity or table.hero(ANN).capacity)
    table.perform("treasure 1")
    return table


def test_a_hero_starts_with_four_basic_actions_no_gear_and_a_capacity_of_one():
    hero = Scenario().hero(ANN)

    assert [action.card for action in hero.actions] == ["ann-attack", "ann-explore", "ann-aid", "ann-rest"]
    assert (hero.gear, hero.capacity) == ((), 1)


@pytest.mark.parametrize(("move", "worn", "discard"), [("equip:axe", ["axe"], ()), ("discard", [], ("axe",))])
def test_claimed_gear_is_equipped_or_discarded(move, worn, discard):
    table = finding(AXE)

    table.play(move)

    assert (table.worn(ANN), table.state.gear_deck.discard) == (worn, discard)


def test_a_hero_at_capacity_must_unequip_a_card_to_equip_another():
    table = finding(AXE, RING)
    assert table.moves == ["swap:ring:axe", "discard"]

    table.play("swap:ring:axe")

    assert (table.worn(ANN), table.state.gear_deck.discard) == (["axe"], ("ring",))


def test_a_hero_equips_two_weapons_at_most():
    assert "equip:club" in finding(CLUB, AXE, capacity=4).moves
    assert finding(CLUB, AXE, BOW, RING, capacity=4).moves == ["swap:axe:club", "swap:bow:club", "discard"]


def test_a_hero_equips_one_armour_at_most():
    assert finding(PLATE, MAIL, RING, capacity=4).moves == ["swap:mail:plate", "discard"]


def test_a_hero_equips_any_number_of_accessories_within_capacity():
    assert "equip:coat" in finding(COAT, RING, RING, RING, capacity=4).moves


def test_gear_changes_only_when_gear_is_claimed():
    table = Scenario(AXE, gear=named("axe"))
    table.wear(ANN, RING)

    table.perform("treasure 1", "discard")

    assert table.moves == ["action:attack", "action:explore", "action:aid", "action:rest"]


def test_depleted_gear_cannot_come_off_during_a_quest():
    table = finding(AXE, RING, depleted=True)

    assert (table.worn(ANN), table.state.gear_deck.discard) == (["ring"], ("axe",))


def test_of_two_copies_the_one_that_is_not_depleted_comes_off():
    table = Scenario(AXE, gear=named("axe"))
    table.wear(ANN, RING, depleted=True)
    table.wear(ANN, RING)

    table.perform("treasure 1", "swap:ring:axe")

    assert table.hero(ANN).gear == (Gear("ring", depleted=True), Gear("axe"))


def test_depleted_gear_can_come_off_at_the_settlement():
    table = Scenario(AXE, gear=named("axe"))
    table.wear(ANN, RING, depleted=True)

    table.perform("win", "blacksmith", "swap:ring:axe")

    assert table.worn(ANN) == ["axe"]


def test_health_gear_raises_the_wounds_that_defeat_a_hero():
    table = Scenario()
    table.wear(BO, COAT)

    table.perform("wound 14 ally")
    assert not table.hero(BO).defeated
    table.perform("wound 1 ally")

    assert table.hero(BO).defeated


@pytest.mark.parametrize(("wounds", "comes_off"), [(11, True), (12, False), (14, False)])
def test_health_gear_whose_loss_would_defeat_the_hero_cannot_come_off(wounds, comes_off):
    assert ("swap:coat:axe" in finding(AXE, COAT, wounds=wounds).moves) == comes_off


@pytest.mark.parametrize(("wounds", "usable"), [(11, True), (12, False)])
def test_such_health_gear_cannot_be_discarded_as_a_cost_either(wounds, usable):
    table = Scenario()
    table.wear(ANN, GearFactory(id="coat", health=3, abilities="use, discard: progress 1"))
    table.set_hero(ANN, wounds=wounds)

    assert ("use:coat" in table.moves) == usable


@pytest.mark.parametrize(("move", "claimed"), [("claim:deck", "club"), ("claim:discard:axe", "axe")])
def test_a_treasure_icon_gives_the_top_gear_card_or_any_discarded_one(move, claimed):
    chest = EventFactory(id="chest", treasure=1)
    table = Scenario(chest, AXE, BOW, CLUB, dungeon=named("chest"), gear=named("axe", "bow", "club"))
    table.perform("treasure 2", "discard", "claim:deck", "discard")

    table.act("explore")
    assert table.moves == ["claim:deck", "claim:discard:axe", "claim:discard:bow"]
    table.play(move, f"equip:{claimed}")

    assert table.worn(ANN) == [claimed]


def test_each_treasure_icon_gives_a_card():
    table = Scenario(ItemFactory(id="chest", treasure=2), AXE, BOW, dungeon=named("chest"), gear=named("axe", "bow"))
    table.set_hero(ANN, capacity=2)

    table.act("explore", "equip:axe", "equip:bow")

    assert table.worn(ANN) == ["axe", "bow"]


def fortunate(fortunes=1):
    return Scenario(FortuneFactory(copies=fortunes), *LEGENDS, pack={"pool": ("fortune",) * fortunes})


@pytest.mark.parametrize("card", ["anns-crown", "anns-horn"])
def test_legendary_fortune_goes_back_to_the_pool_and_gives_a_random_card_of_the_heros_set(card):
    table = fortunate()
    table.next_from("legendary-0", card)

    table.perform("treasure 1", f"equip:{card}")

    assert (table.worn(ANN), table.state.pool) == ([card], ("fortune",))
    assert (table.state.gear_deck.size, table.state.gear_deck.discard) == (0, ())


def test_legendary_gear_comes_only_from_the_heros_own_set_less_what_they_wear():
    table = fortunate()
    table.wear(ANN, LEGENDS[0])

    table.perform("treasure 1")

    assert table.hero(ANN).claimed == ("anns-horn",)


def test_a_hero_who_wears_their_whole_set_gets_nothing_from_a_fortune():
    table = fortunate()
    table.wear(ANN, *LEGENDS[:2])

    table.perform("treasure 1")

    assert (table.hero(ANN).claimed, table.state.pool) == ((), ("fortune",))


@pytest.mark.parametrize("moves", [["discard", "discard"], ["equip:anns-crown", "swap:anns-crown:anns-horn"]])
def test_discarded_legendary_gear_returns_to_its_set(moves):
    table = fortunate(3)

    table.perform("treasure 3", *moves)

    assert (table.hero(ANN).claimed, table.state.gear_deck.discard) == (("anns-crown",), ())


def test_a_fortune_that_was_pooled_while_it_lay_in_the_deck_is_not_pooled_twice():
    table = Scenario(FortuneFactory(), gear=named("fortune"))

    table.perform("pool fortune; treasure 1")

    assert table.state.pool == ("fortune",)


def test_a_fortune_in_a_delve_gives_legendary_gear_and_is_set_aside():
    table = Scenario(FortuneFactory(), *LEGENDS, variant="delve", gear=named("fortune"))

    table.perform("treasure 1", "equip:anns-crown")

    assert (table.worn(ANN), table.state.pool, table.state.gear_deck.size) == (["anns-crown"], (), 0)


def test_a_hero_has_one_copy_of_each_condition():
    table = Scenario(ConditionFactory(id="dazed"), ConditionFactory(id="sick"))

    table.perform("gain dazed for each_hero; gain dazed; gain sick")

    assert [hero.conditions for hero in table.state.heroes] == [("dazed", "sick"), ("dazed",)]


def test_no_card_can_give_an_enemy_a_condition():
    with pytest.raises(ValidationError, match="acts on heroes"):
        effects("gain dazed for each_enemy")


def test_a_hero_keeps_any_number_of_items_and_discards_one_by_using_it():
    table = Scenario(ItemFactory(id="map", copies=6, abilities="use, discard: progress 1"), dungeon=named("map"))

    table.perform("draw 6", "use:map")

    assert (len(table.hero(ANN).items), table.state.dungeon_deck.discard, table.state.place.progress) == (
        5,
        ("map",),
        1,
    )


def test_unused_items_and_conditions_go_at_the_quests_end():
    table = Scenario()
    table.carry(BO, ItemFactory())
    table.afflict(BO, ConditionFactory(good=True))

    table.perform("win")

    assert (table.hero(BO).items, table.hero(BO).conditions) == ((), ())
