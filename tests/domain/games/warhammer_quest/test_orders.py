"""Orders and standing orders: which are offered, and what each one plays."""

from random import Random

import pytest

from domain.games.warhammer_quest.events.actions import ActionChosen, EnemyTargeted, HeroAided
from domain.games.warhammer_quest.events.rounds import PartyTravelled
from domain.games.warhammer_quest.rules.base import Ask
from domain.games.warhammer_quest.rules.rounds import ChooseLeader
from domain.kernel.orders import Followed, Order, Plan, Unplayable, follow
from domain.kernel.ruleset import Seen
from tests.domain.games.warhammer_quest.cards import (
    ActionFactory,
    EnemyFactory,
    GearFactory,
    ItemFactory,
    NemesisFactory,
    named,
)
from tests.domain.games.warhammer_quest.table import ANN, BO, CY, RULES, Scenario

PLANNER = RULES.planner


def offered(table, seat=ANN):
    return {order.id: order.label for order in PLANNER.orders(table.state, table.pack, seat)}


def for_days(table):
    return [order.id for order in PLANNER.standing_orders(table.state, table.pack, ANN) if order.suits_days]


def leave(table, *queue, standing=(), seat=ANN):
    """Plays a seat's plan for as long as it answers, and gives what is left of it, or the order that stopped it."""
    plan = Plan(tuple(Order(order, order) for order in queue), tuple(standing))
    while table.asked == seat:
        decision = table.decision()
        assert isinstance(decision.step, Ask)
        seen = Seen(seat, table.state, table.pack, decision.step, decision.options)
        followed = follow(PLANNER, RULES, plan, seen, Random(1))
        if not isinstance(followed, Followed):
            return followed or plan
        plan = followed.plan
        table.play(followed.move)
    return plan


def actions(table, seat=ANN):
    return [event.kind for event in table.happened(ActionChosen) if event.seat == seat]


def targets(table):
    return [event.enemy for event in table.happened(EnemyTargeted)]


def test_a_hero_is_offered_ten_orders_at_most_also_outside_their_turn():
    table = Scenario(heroes=4)
    assert "attack:nemesis" not in offered(table, BO)

    table.lair(NemesisFactory())

    assert len(offered(table, BO)) == 10
    assert [label for label in offered(table, BO).values() if "Aid" in label] == ["Aid Ann", "Aid Cy", "Aid Di"]


def test_the_order_whose_card_readies_the_others_says_so():
    table = Scenario(ActionFactory(kind="explore", prepare=True), ActionFactory(kind="rest", prepare=False))

    assert (offered(table)["explore"], offered(table)["rest"]) == ("Explore (readies my actions)", "Rest")


def test_no_order_is_offered_to_a_fallen_hero_to_aid_one_or_in_a_settlement():
    table = Scenario(heroes=3)
    table.fell(CY)
    assert offered(table, CY) == {}
    assert "aid:cy" not in offered(table)

    table.perform("win")

    assert offered(table) == {}


@pytest.mark.parametrize(("order", "target"), [("attack:weakest", 0), ("attack:strongest", 1), ("attack:nemesis", 2)])
def test_an_attack_goes_for_the_enemy_that_the_order_names(order, target):
    table = Scenario()
    enemies = [
        table.engage(ANN, EnemyFactory(health=9, resilience=3), wounds=7),
        table.engage(ANN, EnemyFactory(health=4, attack=3)),
        table.engage(ANN, NemesisFactory(health=3, attack=2)),
    ]

    leave(table, order)

    assert targets(table) == [enemies[target]]


@pytest.mark.parametrize("order", ["attack:weakest", "attack:nemesis"])
def test_an_attack_engages_its_target_first_where_the_card_allows(order):
    table = Scenario(ActionFactory(effects="may engage shadow"))
    table.engage(ANN, EnemyFactory())
    table.shadow(EnemyFactory())
    wanted = table.shadow(NemesisFactory(health=2, attack=9, resilience=9))

    leave(table, order)

    assert targets(table) == [wanted]


@pytest.mark.parametrize("order", ["attack:weakest", "attack:strongest", "attack:nemesis"])
def test_an_attack_with_no_target_in_reach_is_not_played(order):
    table = Scenario()
    table.engage(BO, NemesisFactory())

    assert isinstance(leave(table, order), Unplayable)
    assert actions(table) == []


@pytest.mark.parametrize(
    ("engaged", "exhausted", "kind"), [(ANN, False, "attack"), (BO, False, "explore"), (ANN, True, "explore")]
)
def test_a_hero_who_cannot_attack_explores_instead_if_so_ordered(engaged, exhausted, kind):
    table = Scenario()
    table.engage(engaged, EnemyFactory())
    table.set_action(ANN, "attack", exhausted=exhausted)

    leave(table, "attack-or-explore")

    assert actions(table) == [kind]


@pytest.mark.parametrize(("order", "ally"), [("aid:bo", BO), ("aid:cy", CY)])
def test_aid_goes_to_the_named_ally(order, ally):
    table = Scenario(heroes=3)

    leave(table, order)

    assert [event.seat for event in table.happened(HeroAided)] == [ally]


def test_aid_for_an_ally_who_has_fallen_goes_to_nobody_else():
    table = Scenario(heroes=3)
    table.fell(CY)

    assert isinstance(leave(table, "aid:cy"), Unplayable)


def test_an_exhausted_action_is_played_only_after_the_order_that_readies_it():
    table = Scenario()
    table.set_action(ANN, "explore", exhausted=True)
    assert "explore" in offered(table)
    assert isinstance(leave(table, "explore"), Unplayable)

    left = leave(table, "rest", "explore")
    table.act("rest")
    leave(table, *[order.id for order in left.queue])

    assert actions(table) == ["rest", "explore"]


def test_two_activations_in_a_row_take_an_order_each():
    table = Scenario()
    table.fell(BO)

    leave(table, "explore", "rest")

    assert (actions(table), table.asked) == (["explore", "rest"], ANN)


def test_the_bot_uses_a_card_that_costs_no_action_before_the_ordered_one():
    table = Scenario()
    table.set_hero(ANN, wounds=10)
    table.carry(ANN, ItemFactory(abilities="use, discard: heal 4"))

    leave(table, "explore")

    assert (table.wounds[ANN], actions(table)) == (6, ["explore"])


def test_a_card_that_is_offered_as_the_turn_begins_does_not_hold_up_an_order():
    table = Scenario()
    table.set_hero(BO, wounds=5)
    table.wear(BO, GearFactory(abilities="activation, may deplete: heal 2"))
    table.act("rest")
    assert "pass" in table.moves

    leave(table, "explore", seat=BO)

    assert actions(table, BO) == ["explore"]


def test_the_bot_finishes_off_a_dangerous_enemy():
    table = Scenario()
    enemy = table.engage(ANN, EnemyFactory(health=1, attack=4))

    leave(table, "bot")

    assert targets(table) == [enemy]


def test_what_must_be_done_by_hand_is_left_to_the_player():
    table = Scenario(ActionFactory(kind="rest", effects='text "Sing."'))

    leave(table, "rest", standing=for_days(table))

    assert (table.asked, table.decision().step.topic) == (ANN, "by hand")


@pytest.mark.parametrize("kind", ["attack", "explore"])
def test_tokens_fill_the_named_action_and_then_go_elsewhere(kind):
    table = Scenario()
    table.act("aid", dice="critical hit hit")

    leave(table, standing=[f"tokens:{kind}"], seat=BO)

    assert (table.tokens(BO)[kind], sum(table.tokens(BO).values())) == (2, 3)


def test_standing_orders_for_days_carry_a_hero_from_the_enemy_phase_to_the_next_action():
    table = Scenario()
    table.fell(BO)
    table.engage(ANN, EnemyFactory(attack=1, bar="inflict"))
    table.engage(ANN, EnemyFactory(attack=2, bar="inflict"))
    table.set_progress(4)
    table.end_hero_phase()
    assert table.moves == ["activate:e1", "activate:e2"]

    leave(table, standing=for_days(table))

    assert (table.state.round, table.moves[0], table.wounds[ANN]) == (2, "action:attack", 3)


def test_a_leader_can_always_travel():
    table = Scenario()
    table.set_progress(4)
    table.end_hero_phase()

    leave(table, standing=["travel:always"])

    assert table.happened(PartyTravelled)


@pytest.mark.parametrize(("order", "wounds"), [("reactions:bot", 3), ("reactions:keep", 5)])
def test_a_card_is_used_or_kept_outside_the_heros_action(order, wounds):
    table = Scenario()
    table.set_hero(ANN, wounds=5)
    table.wear(ANN, GearFactory(abilities="round_end, may deplete: heal 2"))
    table.end_hero_phase()
    assert "pass" in table.moves

    leave(table, standing=[order])

    assert (table.state.round, table.wounds[ANN]) == (2, wounds)


@pytest.mark.parametrize(("order", "attack"), [("reactions:bot", 1), ("reactions:keep", 12)])
def test_a_player_is_still_asked_in_their_own_action_and_before_a_kept_card_lets_them_fall(order, attack):
    table = Scenario()
    table.engage(ANN, EnemyFactory(attack=attack))
    table.carry(ANN, ItemFactory(id="charm", abilities="roll, may discard: defence +2"))
    table.act("rest", enemy_dice="claw")

    leave(table, standing=[order])

    assert table.moves == ["use:charm", "pass"]


def test_a_choice_that_a_card_forces_is_made():
    table = Scenario()
    table.perform("exhaust 1 you")

    leave(table, standing=["effects:bot"])

    assert len(table.exhausted(ANN)) == 1


def test_found_gear_waits_for_its_player_unless_they_leave_it_to_the_bot():
    table = Scenario(GearFactory(id="mail", health=3), gear=named("mail"))
    table.perform("treasure 1")
    leave(table, standing=for_days(table))
    assert table.worn(ANN) == []

    leave(table, standing=["gear:bot"])

    assert table.worn(ANN) == ["mail"]


def test_a_settlement_is_left_to_the_players_up_to_the_choice_of_a_leader():
    table = Scenario(GearFactory(id="mail", health=3), gear=named("mail"), reward="treasure 1")
    table.perform("win")
    everything = [*for_days(table), "gear:bot"]
    while not isinstance(table.decision().step, ChooseLeader):
        before = table.position
        leave(table, "bot", standing=everything, seat=table.asked)
        assert table.position == before
        table.play(table.moves[0])

    leave(table, standing=everything)

    assert table.state.quest_number == 2
