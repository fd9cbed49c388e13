"""A question says why it is asked, and a move that may fell a hero says so."""

import pytest

from tests.domain.games.warhammer_quest.cards import (
    ActionFactory,
    EnemyFactory,
    EventFactory,
    GearFactory,
    ItemFactory,
    KeywordFactory,
    named,
)
from tests.domain.games.warhammer_quest.table import ANN, Scenario


def test_tokens_name_the_hero_who_gave_them():
    table = Scenario()

    table.act("aid", dice="hit hit")

    assert table.prompt.startswith("Ann aided you: place 2 tokens.")


def test_a_question_from_a_drawn_card_names_it():
    table = Scenario(EventFactory(id="cramp", effects="exhaust 1"), dungeon=named("cramp"))

    table.act("explore")

    assert table.prompt.startswith("Cramp: exhaust 1 action.")


@pytest.mark.parametrize(
    ("thieves", "start"), [(["imp"], "Imp: you lose an item"), (["imp", "elf"], "You lose an item")]
)
def test_an_enemy_is_named_only_where_no_other_can_have_asked(thieves, start):
    table = Scenario(KeywordFactory(id="filch", effects="drop 1"))
    table.carry(ANN, ItemFactory(), ItemFactory())
    first, *others = [table.engage(ANN, EnemyFactory(id=name, bar="filch")) for name in thieves]

    table.end_hero_phase(*[f"activate:{first}"] * len(others))

    assert table.prompt.startswith(start)


def test_gear_on_offer_says_what_it_does():
    table = Scenario(GearFactory(id="coat", health=3), gear=named("coat"))

    table.perform("treasure 1")

    assert table.prompt == "You found Coat. Equip it?"
    assert table.detail("equip:coat") == "Accessory · You have +3 health."


def test_an_action_that_may_fell_the_hero_has_a_risk_and_a_rest_counts_its_healing():
    """A claw comes half the time, and neither die ends on defence with chance (3/5)²."""
    table = Scenario()
    table.engage(ANN, EnemyFactory())
    assert table.risk("action:attack") is None

    table.set_hero(ANN, wounds=11)

    assert table.risk("action:attack") == "18% chance that you fall"
    assert table.risk("action:rest") is None
    assert table.detail("action:rest").endswith("1% to fall")


def test_rerolling_the_defence_that_keeps_a_hero_up_has_a_risk():
    table = Scenario(ActionFactory(effects="reroll 1"))
    table.set_hero(ANN, wounds=11)
    table.engage(ANN, EnemyFactory())

    table.act("attack", dice="hit shield", enemy_dice="claw")

    assert (table.risk("reroll:1"), table.risk("reroll:0")) == ("60% chance that you fall", None)


def test_keeping_the_card_that_would_save_a_hero_has_a_risk():
    table = Scenario()
    table.set_hero(ANN, wounds=11)
    table.engage(ANN, EnemyFactory())
    table.carry(ANN, ItemFactory(id="stone", abilities="roll, may discard: defence +2"))

    table.act("attack", dice="hit hit", enemy_dice="claw")

    assert table.prompt == "You rolled 2 successes and 1 enemy attack. Use Stone?"
    assert (table.risk("use:stone"), table.risk("pass")) == (None, "As the dice lie, you fall")


def test_a_page_never_ends_a_waiting_campaign_by_itself():
    table = Scenario(pack={"campaign": ("quest-1",)})
    table.perform("win", "settle")
    while table.moves != ["end-campaign"]:
        table.play(table.moves[0])

    assert table.decision().step.needs_a_tap
    table.play("end-campaign")
    assert table.told()[-1].startswith("The campaign ends here, and counts as won")
