"""The course of a logbook, and the rules that its entries are held to."""

import msgspec
import pytest
from msgspec.structs import replace

from domain.kernel.errors import IllegalSetup
from domain.kernel.ruleset import Setup
from tests.domain.games.warhammer_quest.logbook.scribe import RULESET, Scribe, gear


@pytest.fixture
def log() -> Scribe:
    return Scribe().muster()


def in_town(**muster) -> Scribe:
    return Scribe().muster(**muster).quest()


def test_a_new_hero_has_four_basic_actions_no_gear_and_a_capacity_of_one(log):
    hero = log.view.heroes[0]

    assert (hero.name, hero.gear, hero.gear_capacity) == ("Brann", (), 1)
    assert {action.kind: action.advanced for action in hero.actions} == dict.fromkeys(
        ("attack", "explore", "aid", "rest"), False
    )


@pytest.mark.parametrize(("results", "winners"), [("LLLLW", (0, 1)), ("WWWWL", ())])
def test_won_or_lost_the_campaign_goes_on_and_the_fifth_quest_decides_it_with_no_settlement(log, results, winners):
    stages = []
    for number, result in enumerate(results, 1):
        assert (log.view.stage, log.view.quest_number, RULESET.result(log.state)) == ("quest", number, None)
        stages.append(log.quest(result="won" if result == "W" else "lost").view.stage)
        if number < 5:
            log.settle()

    assert stages == ["settlement"] * 4 + ["finished"]
    assert RULESET.result(log.state).winners == winners
    assert log.engine.decisions(log.position) == []


def test_a_quest_records_its_name_date_result_penalty_and_notes(log):
    log.quest(result="lost", name="The Sunken Stair", date="2025-11-02", spoils="Lose a card", notes="So close")

    entry = log.view.entries[-1]
    assert (entry.title, entry.date, entry.won) == ("Quest 1: The Sunken Stair", "2025-11-02", False)
    assert (entry.deeds, entry.notes) == (("Penalty: Lose a card.",), "So close")


def test_a_campaign_under_way_starts_at_its_quest_with_the_party_as_it_stands():
    log = Scribe().muster(
        quest=4, hero1_advanced=["aid"], hero1_capacity=3, nemeses=["Old Gnaw"], **gear("hero1_gear", "Mail: armour")
    )

    assert (log.view.quest_number, log.advanced(1), log.gear_of(1)) == (4, ["aid"], ["Mail"])
    assert log.quest().settle().quest().view.stage == "finished"


def test_a_party_is_refused_twins_a_start_past_its_end_and_more_gear_than_it_can_carry():
    log = Scribe()

    assert list(log.refused(log.muster, hero1_name="BRANN", quest=6)) == ["hero1_name", "quest"]
    faults = log.refused(log.muster, **gear("hero0_gear", "Axe: weapon", "Mail: armour"))
    assert faults["hero0_capacity"] == "Brann has 2 gear cards and a capacity of 1."


def test_a_logbook_takes_no_options(log):
    with pytest.raises(IllegalSetup, match="no option “heroes”"):
        log.engine.start(Setup("logbook", 2, {"heroes": []}))


def test_the_trainer_advances_an_action_the_arena_adds_capacity_and_the_blacksmith_equips_a_card():
    log = in_town().settle(
        hero0_action1="train-rest", hero0_action2="arena", **gear("hero1_action1_gear", "Axe: weapon")
    )

    assert (log.advanced(0), log.view.heroes[0].gear_capacity, log.gear_of(0)) == (["rest"], 2, [])
    assert (log.advanced(1), log.view.heroes[1].gear_capacity, log.gear_of(1)) == ([], 1, ["Axe"])


def test_a_hero_may_take_the_same_settlement_action_twice():
    log = in_town().settle(
        hero0_action1="arena", hero0_action2="arena", hero1_action1="train-aid", hero1_action2="train-attack"
    )

    assert (log.view.heroes[0].gear_capacity, sorted(log.advanced(1))) == (3, ["aid", "attack"])


@pytest.mark.parametrize(("change", "taken"), [({"hero0_action2": ""}, "1"), ({"hero0_action3": "arena"}, "3")])
def test_each_hero_takes_two_settlement_actions_no_fewer_and_no_more(change, taken):
    log = in_town()

    assert log.refused(log.settle, **change)["hero0_action1"].startswith(f"Brann takes {taken} settlement action")


def test_an_action_cannot_be_advanced_twice_even_by_a_house_rule():
    log = in_town(hero0_advanced=["aid"])

    assert "hero0_action1" in log.refused(log.settle, hero0_action1="train-aid")
    twice = log.refused(log.settle, hero0_action1="train-rest", hero0_action2="train-rest", house_rule="Why not")
    assert twice == {"hero0_action1": "Brann has the advanced rest action already."}


def test_capacity_stops_at_four():
    log = in_town(hero0_capacity=3)

    assert "stops at 4" in log.refused(log.settle, hero0_action1="arena", hero0_action2="arena")["hero0_action1"]
    assert log.settle(hero0_action1="arena").view.heroes[0].gear_capacity == 4


def test_a_hero_at_capacity_needs_the_arena_or_gives_up_a_card_to_equip_another():
    def log():
        return in_town(**gear("hero0_gear", "Axe: weapon"))

    mail, full = gear("hero0_action1_gear", "Mail: armour"), log()

    assert "2 gear cards and a capacity of 1" in full.refused(full.settle, **mail)["hero0_action1"]
    assert log().settle(**mail, hero0_action2="arena").gear_of(0) == ["Axe", "Mail"]
    assert log().settle(**mail, hero0_action1_instead_of="Axe").gear_of(0) == ["Mail"]


@pytest.mark.parametrize(
    ("cards", "fault"),
    [
        (("A: weapon", "B: weapon", "C: armour", "D: accessory"), None),
        (("A: accessory", "B: accessory", "C: accessory", "D: accessory"), None),
        (("A: weapon", "B: weapon", "C: legendary-weapon"), "Brann has 3 weapons, and the limit is 2."),
        (("A: armour", "B: armour"), "Brann has 2 armour cards, and the limit is 1."),
    ],
)
def test_a_hero_equips_two_weapons_one_armour_and_any_accessories(cards, fault):
    log, found = Scribe().muster(hero0_capacity=4), gear("hero0_gear", *cards)

    if fault:
        assert log.refused(log.quest, **found)["hero0_gear1"] == fault
    else:
        assert log.quest(**found).gear_of(0) == ["A", "B", "C", "D"]


def test_in_the_settlement_gear_comes_only_from_the_blacksmith_and_comes_off_only_for_other_gear():
    log = in_town(**gear("hero0_gear", "Axe: weapon"))

    from_the_arena = gear("hero1_action1_gear", "Mail: armour") | {"hero1_action1": "arena"}
    assert list(log.refused(log.settle, **from_the_arena)) == ["hero1_action1_gear"]
    assert list(log.refused(log.settle, hero0_action1_instead_of="Axe")) == ["hero0_action1_instead_of"]


def test_heroes_give_and_swap_gear_even_what_they_have_just_bought():
    log = in_town(**gear("hero0_gear", "Axe: weapon"))

    log.settle(**gear("hero1_action1_gear", "Mail: armour"), gift1="axe", gift1_to="1", gift2="Mail", gift2_to="0")

    assert (log.gear_of(0), log.gear_of(1)) == (["Mail"], ["Axe"])


def test_a_gift_must_be_held_and_must_fit_its_taker():
    log = in_town(**gear("hero0_gear", "Axe: weapon"), **gear("hero1_gear", "Mail: armour"))

    assert log.refused(log.settle, gift1="Bow", gift1_to="1") == {"gift1": "No hero has Bow to give."}
    assert "capacity of 1" in log.refused(log.settle, gift1="Axe", gift1_to="1")["hero1_action1"]
    assert log.settle(gift1="Axe", gift1_to="1", gift1_instead_of="Mail").gear_of(1) == ["Axe"]


def test_legendary_gear_is_given_away_only_by_a_house_rule_which_the_log_records():
    log, gift = in_town(**gear("hero0_gear", "Oathblade: legendary-weapon")), {"gift1": "Oathblade", "gift1_to": "1"}
    breach = "Oathblade is legendary gear, which Brann cannot give away."

    faults = log.refused(log.settle, **gift)
    log.settle(**gift, house_rule="Heirlooms may be lent")

    assert (list(faults), faults["gift1"]) == (["gift1", "house_rule"], breach)
    entry = log.view.entries[-1]
    assert (log.gear_of(1), entry.house_rule, entry.conflicts) == (["Oathblade"], True, ())
    assert entry.deeds[-1] == f"House rule: Heirlooms may be lent. {breach}"


def test_an_excess_that_a_house_rule_allowed_is_not_asked_about_again_until_it_grows(log):
    log.quest(**gear("hero0_gear", "Axe: weapon", "Mail: armour"), house_rule="A mule").settle()

    assert "house_rule" in log.refused(log.quest, **gear("hero0_gear", "Ring: accessory"))
    assert log.quest().gear_of(0) == ["Axe", "Mail"]


def test_a_reward_can_advance_actions_and_change_capacity_and_a_penalty_take_gear():
    log = Scribe().muster(**gear("hero1_gear", "Axe: weapon"))

    log.quest(hero0_trained=["explore"], hero0_capacity=2, hero1_lost=["Axe"])

    assert (log.advanced(0), log.view.heroes[0].gear_capacity, log.gear_of(1)) == (["explore"], 2, [])


def test_the_pool_says_what_to_shuffle_into_which_deck(log):
    assert log.view.preparation == ()

    log.quest(nemeses_in=["Old Gnaw"], dungeon_in=["Cave-in", "Bad Air"], fortunes=1)

    assert {change.deck: change.text for change in log.view.preparation} == {
        "enemy": "Shuffle in Old Gnaw.",
        "dungeon": "Take out 2 random cards, then shuffle in Cave-in and Bad Air.",
        "gear": "Shuffle in 1 Legendary Fortune.",
    }


def test_the_pool_keeps_its_cards_from_quest_to_quest_but_for_a_defeated_nemesis(log):
    log.quest(nemeses_in=["Old Gnaw", "The Widow"], dungeon_in=["Cave-in"], fortunes=1).settle().quest().settle()

    log.quest(nemeses_out=["Old Gnaw"])

    assert [card.name for card in log.view.pool] == ["The Widow", "Cave-in", "Legendary Fortune"]


def test_names_are_completed_from_earlier_entries_and_a_known_card_needs_no_type(log):
    assert not any(field.suggestions for field in log.fields.values())
    assert list(log.refused(log.quest, hero0_gear1="Axe")) == ["hero0_gear1_type"]

    log.tap("note-table").fill({"location": "Old Well", "shadows": ["Rat"]})
    log.quest(name="The Stair", dungeon_in=["Cave-in"], **gear("hero0_gear", "Axe: weapon")).settle()

    offered = {name: log.fields[name].suggestions for name in ("name", "hero1_gear1", "nemeses_in", "dungeon_in")}
    assert list(offered.values()) == [("The Stair",), ("Axe",), ("Rat",), ("Cave-in",)]
    assert log.tap("note-table").fields["location"].suggestions == ("Old Well",)
    card = log.tap("back").quest(hero1_gear1="axe").view.heroes[1].gear[0]
    assert (card.name, card.type) == ("Axe", "weapon")


def test_cards_that_an_owner_has_typed_in_are_completed_too():
    pack = RULESET.starter_pack()
    own = replace(next(card for card in pack.gear if card.type == "armour"), id="boiled", name="Boiled Leather")

    log = Scribe(pack=replace(pack, gear=(*pack.gear, own))).muster()

    assert log.fields["hero0_gear1"].suggestions == ("Boiled Leather",)
    assert log.quest(hero0_gear1="Boiled Leather").view.heroes[0].gear[0].type == "armour"


def test_the_view_has_the_fields_of_a_played_game():
    log = Scribe().muster(hero0_health=20, **gear("hero0_gear", "Axe: weapon")).tap("note-table")
    log.fill({"location": "Well", "exploration": 5, "shadows": ["Rat"], "facedown": 1, "hero0_engaged": ["Bat"]})

    view = msgspec.json.decode(msgspec.json.encode(log.view))

    assert (view["stage"], view["quest_number"], view["peril"]) == ("quest", 1, 0)
    assert view["location"] == {"name": "Well", "exploration": 5, "progress": 0}
    assert view["shadows"] == [{"name": "Rat", "facedown": False}, {"name": None, "facedown": True}]
    hero = view["heroes"][0]
    plain = {"name": "Brann", "health": 20, "wounds": 0, "defeated": False, "gear_capacity": 1, "conditions": []}
    assert hero.items() >= plain.items()
    assert (hero["engaged"][0]["name"], hero["gear"][0]["name"], hero["gear"][0]["type"]) == ("Bat", "Axe", "weapon")
    assert [set(action) for action in hero["actions"]] == [{"kind", "advanced", "exhausted", "tokens"}] * 4
