"""From quest to quest: the campaign pool and the settlement."""

import pytest

from domain.games.warhammer_quest.content.schema import Goal, GoalKind, Open, Recipe
from domain.games.warhammer_quest.events.campaign import SettlementBegan
from domain.games.warhammer_quest.state import Stage
from domain.kernel.steps import Topic
from tests.domain.games.warhammer_quest.cards import (
    EnemyFactory,
    EventFactory,
    FortuneFactory,
    GearFactory,
    ItemFactory,
    NemesisFactory,
    QuestFactory,
    named,
)
from tests.domain.games.warhammer_quest.table import ANN, BO, CY, RULES, Scenario

BOSS = NemesisFactory(id="boss")
AXE, BOW, CAP = (GearFactory(id=name) for name in ("axe", "bow", "cap"))
CROWN = GearFactory(id="crown", hero="ann")


def finish(table, end="win"):
    table.perform(end)
    table.settle()


def to_the_gifts(table):
    table.perform("win")
    for hero in table.state.heroes:
        table.play("train:attack", "train:aid", seat=hero.seat)


@pytest.mark.parametrize("end", ["win", "lose"])
def test_won_or_lost_the_campaign_goes_on(end):
    table = Scenario()

    finish(table, end)

    assert (table.state.stage, table.state.quest, table.state.round) == (Stage.QUEST, "quest-2", 1)
    assert RULES.result(table.state) is None


@pytest.mark.parametrize(("first_four", "fifth", "winners"), [("lose", "win", (ANN, BO)), ("win", "lose", ())])
def test_the_fifth_quest_decides_the_campaign_and_no_settlement_follows_it(first_four, fifth, winners):
    table = Scenario()
    for _ in range(4):
        finish(table, first_four)

    table.perform(fifth)

    assert RULES.result(table.state).winners == winners
    assert len(table.happened(SettlementBegan)) == 4
    assert table.position.agenda.steps == ()


def test_a_new_quest_starts_on_a_clear_table():
    table = Scenario()
    table.engage(ANN, EnemyFactory())
    table.perform("peril +3; tally +2; progress 2; open_lair")

    finish(table)

    state = table.state
    assert (state.enemies, state.peril, state.tally, state.place.progress, state.lair_open) == ((), 0, 0, 0, False)


def test_the_party_chooses_its_leader_before_each_quest():
    table = Scenario(heroes=3, leader=BO)
    to_the_gifts(table)
    assert (table.asked, table.decision().topic) == (BO, Topic.PARTY)

    table.play("lead:cy")

    assert (table.state.quest, table.state.leader, table.asked) == ("quest-2", CY, CY)


def test_a_pool_nemesis_joins_every_enemy_deck_until_it_is_defeated():
    table = Scenario(BOSS, penalty="pool boss")
    finish(table, "lose")
    assert table.state.enemy_deck.cards == ("boss",)

    finish(table, "spawn 1; wound 1 engaged; win")
    assert table.state.enemy_deck.cards == ("boss",)

    finish(table, "spawn 1; wound 5 engaged; win")
    assert (table.state.enemy_deck.cards, table.state.pool + table.state.borrowed) == ((), ())


def test_a_defeated_pool_nemesis_is_out_of_the_campaign_and_a_goal_to_defeat_it_is_met():
    goals = (Goal(GoalKind.DEFEAT, "boss"), Goal(GoalKind.TALLY))
    hunt = QuestFactory(id="quest-2", enemies=named("boss"), abilities="quest start: spawn boss", goals=goals)
    table = Scenario(BOSS, hunt, pack={"pool": ("boss",)})

    finish(table, "spawn 1; wound 5 engaged; win")
    assert (table.state.enemies, table.state.enemy_deck.cards) == ((), ())
    table.perform("tally +1", "action:rest")

    assert [result.won for result in table.state.results] == [True, True]


def test_a_nemesis_defeated_in_a_quest_does_not_join_the_pool_as_its_penalty():
    table = Scenario(BOSS, penalty="pool boss")

    finish(table, "spawn boss; wound 5 engaged; lose")

    assert table.state.enemy_deck.cards == ()


def test_a_pool_nemesis_that_the_quest_also_names_is_in_the_deck_once():
    assert Scenario(BOSS, enemies=named("boss"), pack={"pool": ("boss",)}).state.enemy_deck.cards == ("boss",)


def test_each_dungeon_card_of_the_pool_replaces_a_random_one():
    cards = [ItemFactory(id=name) for name in "abcde"]
    table = Scenario(*cards, ItemFactory(id="gift", copies=2), dungeon=named(*"abcde"), pack={"pool": ("gift", "gift")})
    table.next_from("dungeon-deck", "e c a")

    table.perform("draw 9")

    assert table.hero(ANN).items == ("a", "c", "e", "gift", "gift")


def test_the_pools_legendary_fortunes_join_the_gear_deck_and_replace_nothing():
    table = Scenario(AXE, FortuneFactory(copies=4), gear=named("axe"), pack={"pool": ("fortune", "fortune")})

    assert table.state.gear_deck.cards == ("axe", "fortune", "fortune")


def test_pool_cards_return_to_the_pool_whether_they_were_drawn_or_not():
    pool = ("fortune", "fortune", "gift", "omen")
    table = Scenario(FortuneFactory(copies=2), ItemFactory(id="gift"), EventFactory(id="omen"), pack={"pool": pool})
    table.perform("draw 1; treasure 1")

    to_the_gifts(table)

    assert table.state.pool == pool


@pytest.mark.parametrize(("end", "pool"), [("win", ("gift",)), ("lose", ("boss",))])
def test_the_settlement_starts_with_the_reward_or_the_penalty(end, pool):
    table = Scenario(BOSS, ItemFactory(id="gift"), reward="pool gift", penalty="pool boss")

    table.perform(end)

    assert (table.state.pool, table.hero(ANN).visits) == (pool, 2)


def test_a_reward_reaches_defeated_heroes():
    table = Scenario(reward="capacity 1 each_hero")
    table.fell(BO)

    table.perform("win")

    assert [hero.capacity for hero in table.state.heroes] == [2, 2]


def test_each_hero_has_two_settlement_actions():
    table = Scenario()
    table.perform("win")

    table.play("arena", "train:aid", seat=ANN)

    assert [decision.seat for decision in table.engine.decisions(table.position)] == [BO]


def test_heroes_take_settlement_actions_in_any_order_and_may_take_the_same_one_twice():
    table = Scenario()
    table.perform("win")

    for seat in (BO, ANN, ANN, BO):
        table.play("arena", seat=seat)

    assert [hero.capacity for hero in table.state.heroes] == [3, 3]


def test_the_trainer_replaces_one_action_with_its_advanced_version():
    table = Scenario()

    table.perform("win", "train:aid")

    assert [a.card for a in table.hero(ANN).actions] == ["ann-attack", "ann-explore", "ann-aid-advanced", "ann-rest"]
    assert "train:aid" not in table.moves


@pytest.mark.parametrize(
    ("move", "worn", "discard"), [("equip:bow", ["bow"], ("axe",)), ("discard", [], ("axe", "bow"))]
)
def test_the_blacksmith_draws_two_cards_of_which_one_may_be_equipped(move, worn, discard):
    table = Scenario(AXE, BOW, CAP, gear=named("axe", "bow", "cap"))
    table.set_hero(ANN, capacity=2)

    table.perform("win", "blacksmith", move)

    assert (table.worn(ANN), table.state.gear_deck.discard, table.state.gear_deck.cards) == (worn, discard, ("cap",))


def test_there_is_no_blacksmith_once_the_gear_deck_is_empty():
    table = Scenario(AXE, gear=named("axe"))
    table.perform("win")
    assert "blacksmith" in table.decision(BO).options

    table.play("blacksmith", "discard", seat=ANN)

    assert "blacksmith" not in table.decision(BO).options


def test_a_fortune_at_the_blacksmith_turns_into_legendary_gear_as_one_of_the_two_cards():
    table = Scenario(AXE, CROWN, FortuneFactory(), gear=named("axe"), pack={"pool": ("fortune",)})

    table.perform("win", "blacksmith")

    assert (table.moves, table.state.pool) == (["equip:axe", "equip:crown", "discard"], ("fortune",))


@pytest.mark.parametrize(("pack", "most"), [({}, 4), ({"max_capacity": 2}, 2)])
def test_gear_capacity_stops_at_four_or_where_the_pack_says(pack, most):
    table = Scenario(pack=pack)
    table.set_hero(ANN, capacity=most - 1)

    table.perform("win", "arena")

    assert table.hero(ANN).capacity == most
    assert "arena" not in table.moves


def test_a_hero_with_nothing_left_to_gain_holds_nobody_up():
    table = Scenario()
    table.perform("upgrade 4 each_hero; capacity 3 each_hero")

    table.perform("win")

    assert table.moves == ["lead:ann", "lead:bo"]


def test_the_refresh_comes_after_the_settlement_actions():
    table = Scenario()
    table.fell(BO)
    table.set_action(ANN, "explore", exhausted=True, tokens=2)
    table.wear(ANN, AXE, depleted=True)

    table.perform("win", "arena", "arena", "arena")
    assert table.hero(BO).wounds == 12
    table.play("arena")

    assert (table.wounds, table.hero(BO).defeated) == ([0, 0], False)
    assert (table.exhausted(ANN), table.tokens(ANN), table.hero(ANN).gear[0].depleted) == (set(), {}, False)


def test_after_the_refresh_heroes_may_give_gear_that_is_not_legendary():
    table = Scenario()
    table.wear(ANN, AXE, CROWN)

    to_the_gifts(table)
    assert table.moves == ["done", "give:axe:bo"]
    table.play("give:axe:bo")

    assert (table.worn(ANN), table.worn(BO)) == (["crown"], ["axe"])


@pytest.mark.parametrize(
    ("answer", "anns", "bos"),
    [("trade:bow", ["bow"], ["axe"]), ("swap:bow:axe", [], ["axe"]), ("decline", ["axe"], ["bow"])],
)
def test_a_hero_with_no_room_for_a_gift_trades_discards_or_declines(answer, anns, bos):
    table = Scenario()
    table.wear(ANN, AXE)
    table.wear(BO, BOW)
    to_the_gifts(table)
    table.play("done", seat=BO)

    table.play("give:axe:bo", seat=ANN)
    table.play(answer, seat=BO)

    assert (table.worn(ANN), table.worn(BO)) == (anns, bos)


def test_legendary_gear_cannot_be_traded_for_a_gift():
    table = Scenario()
    table.wear(ANN, CROWN)
    table.wear(BO, BOW)
    to_the_gifts(table)

    table.play("give:bow:ann", seat=BO)

    assert list(table.decision(ANN).options) == ["swap:crown:bow", "decline"]


def test_gear_and_upgrades_last_and_worn_gear_stays_out_of_the_next_deck():
    table = Scenario(AXE, BOW, QuestFactory(id="quest-2", gear=Recipe(open=(Open(),))), gear=named("axe", "bow"))
    table.perform("treasure 2", "equip:axe", "discard")

    finish(table)

    assert (table.worn(ANN), table.state.gear_deck.cards) == (["axe"], ("bow",))
    assert sum(action.advanced for action in table.hero(ANN).actions) == 2
