"""Amending old entries, and the conflicts that it can leave."""

import pytest

from tests.domain.games.warhammer_quest.logbook.scribe import RULESET, Scribe, gear


@pytest.fixture
def log() -> Scribe:
    """In quest 3. Brann found an axe in quest 1, and gave it to Ysolde after quest 2."""
    log = Scribe().muster().quest(**gear("hero0_gear", "Axe: weapon"), nemeses_in=["Old Gnaw"])
    return log.settle(hero0_action1="arena").quest(nemeses_out=["Old Gnaw"]).settle(gift1="Axe", gift1_to="1")


def conflicts(log: Scribe) -> dict[str, tuple[str, ...]]:
    return {entry.id: entry.conflicts for entry in log.view.entries if entry.conflicts}


def test_an_amendment_changes_what_it_names_and_leaves_the_quest_in_hand_alone(log):
    before = log.tap("wounds:0:+3").view

    log.correct("amend:quest-2", result="lost")

    assert log.told == ["“Quest 2” is amended. Struck out: Quest 2 is won. Written in: Quest 2 is lost."]
    assert [entry.id for entry in log.view.entries if entry.amended] == ["quest-2"]
    assert (log.view.heroes, log.view.pool, log.view.quest_number) == (before.heroes, before.pool, 3)


def test_an_amendment_carries_through_to_the_party_as_it_stands(log):
    log.correct("amend:settlement-1", hero0_action1="train-aid").correct("amend:party", hero1_name="Isolde")

    assert (log.advanced(0), log.view.heroes[0].gear_capacity) == (["aid"], 1)
    assert log.view.entries[-1].deeds[-1] == "Brann gives Axe to Isolde."


def test_an_amendment_lists_each_later_entry_that_it_conflicts_with(log):
    log.correct("amend:quest-1", hero0_gear1="", nemeses_in=[])

    assert log.told[1:] == [
        "This conflicts with “Quest 2”: Old Gnaw is not in the campaign pool, so it cannot leave it.",
        "This conflicts with “Settlement after quest 2”: Brann has no Axe to give.",
    ]
    assert (list(conflicts(log)), log.gear_of(1)) == (["quest-2", "settlement-2"], [])


def test_an_amendment_that_takes_away_room_for_later_gear_conflicts_with_that_entry(log):
    log.quest(**gear("hero0_gear", "Bow: weapon", "Mail: armour"))

    log.correct("amend:settlement-1", hero0_action1="train-aid")

    assert conflicts(log) == {"quest-3": ("Brann has 2 gear cards and a capacity of 1.",)}


def test_a_house_rule_covers_only_what_it_was_written_for(log):
    log.quest(**gear("hero0_gear", "Mail: armour", "Plate: armour"), house_rule="Armour in layers")

    log.correct("amend:settlement-1", hero0_action1="train-aid")

    assert conflicts(log) == {"quest-3": ("Brann has 2 gear cards and a capacity of 1.",)}


@pytest.mark.parametrize(
    ("entry", "values"), [("settlement-2", {"gift1": ""}), ("quest-1", gear("hero0_gear", "Axe: weapon"))]
)
def test_a_conflict_is_settled_by_amending_either_entry(log, entry, values):
    log.correct("amend:quest-1", hero0_gear1="")

    log.correct(f"amend:{entry}", **values)

    assert (conflicts(log), log.told[-1]) == ({}, "“Settlement after quest 2” has no conflict any more.")


def test_an_amended_entry_is_held_to_the_rules_itself(log):
    assert "house_rule" in log.refused(log.correct, "amend:settlement-1", hero1_action3="arena")


def test_changing_the_blacksmith_for_the_arena_drops_the_card_that_was_bought():
    log = Scribe().muster().quest().settle(**gear("hero0_action1_gear", "Axe: weapon"))

    log.correct("amend:settlement-1", hero0_action1="arena")

    assert (log.gear_of(0), log.view.heroes[0].gear_capacity) == ([], 2)


def test_amending_the_last_quest_after_the_end_changes_the_result(log):
    log.quest().settle().quest().settle().quest()

    assert RULESET.result(log.correct("amend:quest-5", result="lost").state).winners == ()


def test_the_campaign_can_be_lengthened_but_not_cut_short_of_the_quest_in_hand(log):
    assert list(log.refused(log.correct, "amend:party", quests=2)) == ["quests"]
    assert log.correct("amend:party", quests=3).quest().view.stage == "finished"
