"""The location and peril phases, the leader, defeated heroes, empty decks and the end of a quest."""

from datetime import UTC, datetime

import pytest

from domain.games.warhammer_quest.content.effects import ActionKind, Zone
from domain.games.warhammer_quest.content.schema import Goal, GoalKind
from domain.games.warhammer_quest.events.rounds import ActivationBegan, PhaseBegan
from domain.games.warhammer_quest.state import Stage
from domain.kernel.steps import Topic
from events.fold.game import Game
from events.records import Seat, Wait
from tests.domain.games.warhammer_quest.cards import (
    ActionFactory,
    ConditionFactory,
    EnemyFactory,
    GearFactory,
    ItemFactory,
    LocationFactory,
    NemesisFactory,
    named,
)
from tests.domain.games.warhammer_quest.table import ANN, BO, CY, RULES, Scenario


def outcome(table):
    return [result.won for result in table.state.results]


def test_a_round_has_a_hero_an_enemy_a_location_and_a_peril_phase():
    table = Scenario()

    for _ in range(4):
        assert (table.state.round, table.state.phase) == (1, "hero")
        table.act("rest")

    assert [event.phase for event in table.happened(PhaseBegan)] == ["enemy", "location", "peril"]
    assert (table.state.round, table.state.phase) == (2, "hero")


@pytest.mark.parametrize(("move", "place", "progress"), [("travel", "crypt", 0), ("stay", "hall", 4)])
def test_travel_is_a_choice(move, place, progress):
    table = Scenario()
    table.set_progress(4)

    table.end_hero_phase(move)

    assert (table.state.place.card, table.state.place.progress) == (place, progress)


def test_travel_needs_a_fully_explored_location():
    table = Scenario()
    table.set_progress(3)

    table.end_hero_phase()

    assert (table.state.round, table.state.place.card) == (2, "hall")


def test_the_location_effect_comes_before_travel():
    table = Scenario(LocationFactory(id="hall", abilities="location phase: progress -1"))
    table.set_progress(4)

    table.end_hero_phase()

    assert (table.state.round, table.state.place.card) == (2, "hall")


def test_travel_needs_a_location_left():
    table = Scenario(locations=(named("hall"),))
    table.set_progress(4)

    table.end_hero_phase()

    assert (table.state.round, table.state.place.card) == (2, "hall")


def test_engaged_enemies_and_nemeses_come_along_and_other_shadows_are_discarded():
    table = Scenario()
    along = [table.engage(BO, EnemyFactory(), wounds=2), table.shadow(NemesisFactory(), exhausted=True)]
    along.append(table.lair(NemesisFactory()))
    table.shadow(EnemyFactory(id="bat"))

    table.travel()

    assert [enemy.id for enemy in table.state.enemies] == along
    assert table.enemy(along[0]).wounds == 2
    assert (table.state.enemy_deck.discard, table.state.slain) == (("bat",), ())


def test_face_down_enemies_are_turned_up_when_left_behind_and_a_nemesis_among_them_stays():
    table = Scenario()
    table.lurk(EnemyFactory(id="bat", abilities="revealed: wound 1"))
    table.lurk(NemesisFactory(id="boss", abilities="revealed: wound 2"))
    table.perform("exhaust each_shadow")

    table.travel()

    assert [enemy.card for enemy in table.state.enemies] == ["boss"]
    assert table.state.enemy_deck.discard == ("bat",)
    assert table.wounds == [2, 0]


def test_the_new_locations_enemies_spawn_after_the_shadows_are_cleared():
    table = Scenario(LocationFactory(id="crypt", lurk=2), EnemyFactory(id="rat", copies=2), enemies=named("rat"))

    table.travel()

    assert len(table.state.shadows) == 2


def test_the_peril_phase_moves_one_space_and_resolves_the_effects_of_its_colour():
    table = Scenario(track=("", "", "green", "red"), peril={"green": "wound 1 each_hero", "red": "lose"})

    table.end_hero_phase()
    assert (table.state.peril, table.wounds) == (1, [0, 0])
    table.end_hero_phase()

    assert (table.state.peril, table.wounds) == (2, [1, 1])


def test_peril_moved_by_an_effect_resolves_no_peril_effect():
    table = Scenario(track=("", "red", "red", "red"), peril={"red": "wound 1 each_hero"})

    table.perform("peril +2; peril -1")

    assert (table.state.peril, table.wounds) == (1, [0, 0])


def test_the_last_peril_space_fires_again_every_round():
    table = Scenario(track=("", "red"), peril={"red": "wound 1 each_hero"})

    for _ in range(3):
        table.end_hero_phase()

    assert (table.state.peril, table.wounds) == (1, [3, 3])


def test_the_leader_token_passes_clockwise_after_the_peril_effects():
    table = Scenario(heroes=3, leader=CY, track=("", "red"), peril={"red": "wound 1 leader"})

    table.end_hero_phase()

    assert (table.wounds, table.state.leader, table.asked) == ([0, 0, 1], ANN, ANN)


@pytest.mark.parametrize(("fallen", "leader"), [(BO, CY), (ANN, BO)])
def test_the_leader_token_skips_defeated_heroes_and_a_defeated_leader_still_passes_it(fallen, leader):
    table = Scenario(heroes=3)
    table.fell(fallen)

    table.end_hero_phase()

    assert table.state.leader == leader


@pytest.mark.parametrize("who", ["leader", "you"])
def test_effects_on_a_defeated_leader_go_to_the_next_hero(who):
    table = Scenario(heroes=3, track=("", "red"), peril={"red": f"wound 2 {who}"})
    table.fell(ANN)

    table.end_hero_phase()

    assert table.wounds[BO:] == [2, 0]


@pytest.mark.parametrize(("fallen", "chooser"), [(ANN, BO), (BO, CY)])
def test_the_leaders_seat_makes_the_partys_choices(fallen, chooser):
    table = Scenario(heroes=3, leader=BO)
    table.fell(fallen)
    table.set_progress(4)

    table.end_hero_phase()

    assert (table.moves, table.asked, table.decision().topic) == (["travel", "stay"], chooser, Topic.PARTY)


def test_if_the_leader_is_a_bot_the_next_person_clockwise_makes_the_partys_choices():
    table = Scenario(heroes=4, leader=CY)
    table.set_progress(4)
    table.end_hero_phase()
    bot, now = Seat("bot", level="standard"), datetime.now(UTC)
    names = dict.fromkeys(("id", "ruleset", "variant", "title", "pack", "host"), "")
    seats = (Seat("player", "ann"), Seat("player", "bo"), bot, bot)
    game = Game(**names, seats=seats, dice="server", visibility="private", created=now, updated=now, chosen_seed=False)

    assert table.asked == CY
    assert game.decider(Wait(table.asked, table.decision().topic, since=0)) == ANN


@pytest.mark.parametrize(("wounds", "defeated"), [(11, False), (12, True), (20, True)])
def test_a_hero_is_defeated_at_their_health_and_loses_excess_wounds(wounds, defeated):
    table = Scenario()

    table.perform(f"wound {wounds} ally")

    assert (table.hero(BO).defeated, table.hero(BO).wounds) == (defeated, min(wounds, 12))


def test_a_defeated_hero_loses_conditions_and_their_enemies_go_to_the_shadows():
    table = Scenario()
    table.afflict(BO, ConditionFactory(), ConditionFactory(good=True))
    rat = table.engage(BO, EnemyFactory(), wounds=1)

    table.perform("wound 12 ally")

    assert table.hero(BO).conditions == ()
    assert (table.enemy(rat).zone, table.enemy(rat).hero, table.enemy(rat).wounds) == (Zone.SHADOWS, None, 1)


def test_a_defeated_hero_keeps_exhausted_actions_tokens_gear_and_items():
    table = Scenario()
    table.set_action(BO, "aid", exhausted=True, tokens=1)
    table.wear(BO, GearFactory(id="ring"))
    table.carry(BO, ItemFactory(id="rope"))

    table.perform("wound 12 ally")

    assert (table.exhausted(BO), table.tokens(BO)) == ({"aid"}, {"aid": 1})
    assert (table.worn(BO), table.hero(BO).items) == (["ring"], ("rope",))


def test_a_defeated_heros_activations_are_ignored():
    table = Scenario()
    table.fell(BO)

    table.act("rest")
    table.act("rest")

    assert [event.seat for event in table.happened(ActivationBegan)] == [ANN, ANN, ANN]
    assert table.state.round == 2


def test_a_defeated_hero_cannot_recover_wounds_or_be_aided():
    table = Scenario(heroes=3)
    table.fell(BO)

    table.perform("heal 3 each_hero")
    table.act("aid")

    assert (table.hero(BO).wounds, table.state.last_act.aided) == (10, CY)


def test_a_hero_defeated_during_their_action_resolves_the_rest_of_it():
    table = Scenario(
        ActionFactory(kind=ActionKind.EXPLORE, after="progress 1"), ItemFactory(id="rope"), dungeon=named("rope")
    )
    table.engage(ANN, EnemyFactory(attack=12))

    table.act("explore", dice="hit", enemy_dice="claw")

    assert (table.hero(ANN).defeated, table.state.place.progress, table.hero(ANN).items) == (True, 2, ("rope",))


def test_a_revived_hero_activates_the_next_time_it_is_their_turn():
    table = Scenario()
    table.fell(BO)

    table.perform("revive 3 hero")
    table.act("rest")

    assert (table.asked, table.hero(BO).defeated, table.hero(BO).wounds) == (BO, False, 9)


def test_a_defeated_hero_still_visits_the_settlement():
    table = Scenario()
    table.fell(BO)

    table.perform("win")
    table.play("arena", "arena", seat=BO)

    assert table.hero(BO).capacity == 3


def test_a_hero_defeated_in_a_delve_is_out():
    table = Scenario(variant="delve")
    table.fell(BO)

    table.perform("revive 3 hero")

    assert table.hero(BO).defeated


def test_once_the_dungeon_deck_is_empty_no_more_dungeon_cards_are_drawn():
    table = Scenario(ItemFactory(id="rope"), dungeon=named("rope"))
    table.perform("draw 1; drop 1")

    table.act("explore")

    assert (table.hero(ANN).items, table.state.dungeon_deck.discard) == ((), ("rope",))


def test_once_the_gear_deck_is_empty_gear_comes_from_the_discard_pile_alone():
    table = Scenario(GearFactory(id="cap"), GearFactory(id="ring"), gear=named("cap", "ring"))

    table.perform("treasure 3", "discard", "claim:deck", "discard")

    assert table.moves == ["claim:discard:cap", "claim:discard:ring"]


def test_once_the_location_deck_is_empty_the_quest_says_what_happens():
    table = Scenario(locations=(named("hall"),), abilities="no locations: win")
    table.end_hero_phase()
    assert outcome(table) == []

    table.set_progress(4)
    table.end_hero_phase()

    assert outcome(table) == [True]


def test_a_quest_that_restocks_its_empty_location_deck_lets_the_party_travel_at_once():
    table = Scenario(abilities="no locations: restock")
    table.travel()

    table.travel()

    assert (table.state.round, table.state.place.card) == (3, "hall")


def test_if_every_hero_is_defeated_the_quest_is_lost():
    table = Scenario()
    table.set_hero(ANN, wounds=11)
    table.fell(BO)
    table.engage(ANN, EnemyFactory(bar="inflict"))

    table.end_hero_phase()

    assert outcome(table) == [False]


def test_if_every_hero_is_defeated_the_quest_is_lost_whatever_its_sheet_says():
    table = Scenario(track=("", "red"), peril={"red": "wound 12 each_hero; win"})

    table.end_hero_phase()

    assert outcome(table) == [False]


@pytest.mark.parametrize(("wounds", "won"), [(10, True), (11, False)])
def test_goals_are_judged_when_an_activation_ends_so_the_last_blow_can_still_lose(wounds, won):
    table = Scenario(goals=(Goal(GoalKind.DEFEAT, "boss"),))
    table.fell(BO)
    table.set_hero(ANN, wounds=wounds)
    table.engage(ANN, NemesisFactory(id="boss", health=1))

    table.act("attack", dice="hit", enemy_dice="claw")

    assert outcome(table) == [won]


def slay(table):
    table.engage(table.asked, EnemyFactory(id="elite-rat", family="rat", health=1, copies=2))
    table.act("attack", dice="hit")


@pytest.mark.parametrize(
    ("goal", "step"),
    [
        (Goal(GoalKind.DEFEAT, "rat", 2), slay),
        (Goal(GoalKind.DEFEAT, amount=2), slay),
        (Goal(GoalKind.EXPLORE, "hall"), lambda table: table.act("explore", dice="hit hit")),
        (Goal(GoalKind.EXPLORE, amount=1), lambda table: table.act("explore", dice="hit hit")),
        (Goal(GoalKind.REACH, "vault"), Scenario.travel),
        (Goal(GoalKind.TALLY, amount=2), lambda table: (table.perform("tally +1"), table.act("rest"))),
        (Goal(GoalKind.SURVIVE, amount=2), Scenario.end_hero_phase),
    ],
)
def test_a_goal_wins_the_quest_when_it_is_met_and_no_sooner(goal, step):
    table = Scenario(
        LocationFactory(id="vault"), locations=tuple(map(named, ("hall", "crypt", "vault"))), goals=(goal,)
    )

    step(table)
    assert outcome(table) == []
    step(table)

    assert outcome(table) == [True]


def test_all_goals_must_be_met_and_clearing_the_field_leaves_out_the_lair():
    table = Scenario(goals=(Goal(GoalKind.TALLY), Goal(GoalKind.CLEAR)))
    table.lair(NemesisFactory())
    table.engage(BO, EnemyFactory(health=1))
    table.perform("tally +1")

    table.act("rest")
    assert outcome(table) == []
    table.act("attack", dice="hit")

    assert outcome(table) == [True]


@pytest.mark.parametrize(("end", "winners"), [("win", (ANN, BO)), ("lose", ())])
def test_a_delve_is_one_quest_with_no_settlement(end, winners):
    table = Scenario(variant="delve")

    table.perform(end)

    assert (table.state.stage, RULES.result(table.state).winners) == (Stage.FINISHED, winners)


def test_a_quest_sheet_overrides_a_card():
    table = Scenario(abilities="roll: ward")
    table.engage(ANN, NemesisFactory(nemesis_effect="wound 2"))

    table.act("explore", enemy_dice="nemesis")

    assert table.wounds == [0, 0]


def test_a_card_overrides_the_rules():
    table = Scenario(ActionFactory(effects="pierce 2; enemy_dice -1"))
    crab = table.engage(ANN, EnemyFactory(resilience=2))

    table.act("attack", dice="hit")

    assert (table.enemy(crab).wounds, table.state.last_act.enemy_dice) == (1, ())
