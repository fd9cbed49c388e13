"""The hero phase: activations, the four actions and their rolls."""

import pytest

from domain.games.warhammer_quest.content.effects import ActionKind
from domain.games.warhammer_quest.events.actions import NemesisStirred
from domain.games.warhammer_quest.events.rounds import ActivationBegan
from domain.kernel.errors import IllegalMove
from tests.domain.games.warhammer_quest.cards import (
    ActionFactory,
    EnemyFactory,
    EventFactory,
    GearFactory,
    ItemFactory,
    NemesisFactory,
    named,
)
from tests.domain.games.warhammer_quest.table import ANN, BO, CY, DI, Scenario


def activations_of_a_round(table):
    while table.state.round == 1:
        table.act("rest")
    return [event.seat for event in table.happened(ActivationBegan)][:-1]


def test_four_heroes_act_once_each_clockwise_from_the_leader():
    assert activations_of_a_round(Scenario(heroes=4, leader=CY)) == [CY, DI, ANN, BO]


def test_with_three_heroes_the_leader_acts_first_and_last():
    assert activations_of_a_round(Scenario(heroes=3, leader=BO)) == [BO, CY, ANN, BO]


def test_two_heroes_alternate_twice_each():
    assert activations_of_a_round(Scenario(heroes=2, leader=BO)) == [BO, ANN, BO, ANN]


def test_a_chosen_action_is_exhausted_and_cannot_be_chosen_again():
    table = Scenario()

    table.act("attack")
    table.act("rest")

    assert table.moves == ["action:explore", "action:aid", "action:rest"]
    with pytest.raises(IllegalMove):
        table.act("attack")


def test_a_hero_rolls_the_dice_on_the_action_card():
    table = Scenario(ActionFactory(dice=5))

    table.act("attack")

    assert len(table.state.last_act.hero_dice) == 5


def test_one_enemy_die_is_rolled_for_each_readied_engaged_enemy():
    table = Scenario()
    table.engage(ANN, EnemyFactory())
    table.engage(ANN, EnemyFactory())
    table.engage(ANN, EnemyFactory(), exhausted=True)
    table.engage(BO, EnemyFactory())
    table.shadow(EnemyFactory())

    table.act("rest")

    assert len(table.state.last_act.enemy_dice) == 2


def test_a_critical_is_a_success_and_a_reroll_again_and_again():
    table = Scenario()
    ogre = table.engage(ANN, EnemyFactory(health=9))

    table.act("attack", dice="critical critical  critical blank  critical  hit")

    assert table.enemy(ogre).wounds == 5


@pytest.mark.parametrize(("icons", "wounds"), [("blank", 0), ("claw", 4), ("claw claw", 6), ("claw claw claw", 7)])
def test_attack_icons_pick_engaged_enemies_from_the_highest_attack_down(icons, wounds):
    table = Scenario()
    for attack in (2, 4, 1):
        table.engage(ANN, EnemyFactory(attack=attack))
    table.engage(BO, EnemyFactory(attack=9))

    table.act("explore", enemy_dice=icons)

    assert table.wounds == [wounds, 0]


def test_each_enemy_attacks_at_most_once_an_action():
    table = Scenario(ActionFactory(effects="enemy_dice +2"))
    table.engage(ANN, EnemyFactory(attack=3))

    table.act("attack", enemy_dice="claw claw claw")

    assert table.hero(ANN).wounds == 3


def test_an_exhausted_enemy_rolls_no_die_but_answers_an_attack_icon():
    table = Scenario()
    table.engage(ANN, EnemyFactory(attack=1))
    table.engage(ANN, EnemyFactory(attack=4), exhausted=True)

    table.act("explore", enemy_dice="claw")

    assert table.hero(ANN).wounds == 4


def test_defence_comes_off_the_attackers_total():
    table = Scenario()
    table.engage(ANN, EnemyFactory(attack=3))
    table.engage(ANN, EnemyFactory(attack=2))

    table.act("explore", dice="shield hit-shield", enemy_dice="claw claw")

    assert table.hero(ANN).wounds == 3


def test_spare_defence_heals_nothing():
    table = Scenario()
    table.set_hero(ANN, wounds=2)
    table.engage(ANN, EnemyFactory(attack=1))

    table.act("explore", dice="shield shield", enemy_dice="claw")

    assert table.hero(ANN).wounds == 2


@pytest.mark.parametrize("effect", ["wound 2", "inflict"])
def test_defence_never_comes_off_a_nemesis_effect(effect):
    table = Scenario()
    table.engage(ANN, NemesisFactory(attack=2, nemesis_effect=effect))

    table.act("explore", dice="shield shield", enemy_dice="nemesis")

    assert table.hero(ANN).wounds == 2


def test_an_enemy_defeated_by_this_attack_still_strikes_back():
    table = Scenario()
    rat = table.engage(ANN, EnemyFactory(id="rat", health=2, attack=3))

    table.act("attack", dice="hit hit", enemy_dice="claw")

    assert table.enemy(rat) is None
    assert table.state.enemy_deck.discard == ("rat",)
    assert table.hero(ANN).wounds == 3


def test_an_enemy_defeated_by_an_ability_at_the_roll_still_strikes_back():
    table = Scenario()
    table.wear(ANN, GearFactory(abilities="attack roll: wound 2 target"))
    rat = table.engage(ANN, EnemyFactory(health=2, attack=3))

    table.act("attack", enemy_dice="claw")

    assert table.enemy(rat) is None
    assert table.hero(ANN).wounds == 3


def test_defence_is_offered_against_an_enemy_that_fell_at_the_roll():
    table = Scenario()
    table.wear(ANN, GearFactory(abilities="attack roll: wound 2 target"))
    table.wear(ANN, GearFactory(id="buckler", abilities="roll, may deplete: defence +2"))
    table.engage(ANN, EnemyFactory(health=2, attack=3))

    table.act("attack", "use:buckler", enemy_dice="claw")

    assert table.hero(ANN).wounds == 1


def test_an_enemy_defeated_before_the_roll_takes_no_part_in_it():
    table = Scenario(ActionFactory(effects="wound 1 each_engaged"))
    table.engage(ANN, EnemyFactory(health=1, attack=4))
    table.engage(ANN, EnemyFactory(attack=1))

    table.act("attack", enemy_dice="claw")

    assert table.hero(ANN).wounds == 1


def test_an_enemy_defeated_in_another_zone_does_not_strike_back():
    table = Scenario(ActionFactory(effects="ranged"))
    table.engage(ANN, EnemyFactory(attack=1))
    far = table.engage(BO, EnemyFactory(health=1, attack=4))

    table.act("attack", f"attack:{far}", dice="hit", enemy_dice="claw")

    assert table.wounds == [1, 0]


@pytest.mark.parametrize("effect", ["wound 3", "inflict", "inflict toward you", "wound 3 if engaged"])
def test_a_nemesis_defeated_by_this_attack_still_has_its_effect(effect):
    table = Scenario()
    boss = table.engage(ANN, NemesisFactory(health=2, attack=3, nemesis_effect=effect))

    table.act("attack", dice="hit hit", enemy_dice="nemesis")

    assert table.enemy(boss) is None
    assert table.hero(ANN).wounds == 3


def test_one_nemesis_icon_rouses_each_face_up_nemesis_in_the_shadows_engaged_or_in_the_lair():
    table = Scenario()
    table.engage(ANN, EnemyFactory())
    table.shadow(NemesisFactory(tier=3, nemesis_effect="wound 1"))
    table.engage(BO, NemesisFactory(tier=2, nemesis_effect="wound 2"))
    table.lair(NemesisFactory(tier=1, nemesis_effect="wound 4"))

    table.act("explore", enemy_dice="nemesis")

    assert table.wounds == [7, 0]


def test_several_nemesis_icons_rouse_a_nemesis_once():
    table = Scenario()
    table.engage(ANN, EnemyFactory())
    table.engage(ANN, NemesisFactory(nemesis_effect="wound 2"))

    table.act("explore", enemy_dice="nemesis nemesis")

    assert table.hero(ANN).wounds == 2


def test_a_face_down_nemesis_is_not_roused():
    table = Scenario()
    table.engage(ANN, EnemyFactory())
    table.lurk(NemesisFactory(nemesis_effect="wound 2"))

    table.act("explore", enemy_dice="nemesis")

    assert table.hero(ANN).wounds == 0
    assert not table.happened(NemesisStirred)


def test_successes_come_before_attack_icons_so_a_rest_can_save_a_hero():
    table = Scenario()
    table.set_hero(ANN, wounds=10)
    table.engage(ANN, EnemyFactory(attack=3))

    table.act("rest", dice="hit hit", enemy_dice="claw")

    assert (table.hero(ANN).wounds, table.hero(ANN).defeated) == (11, False)


def test_a_rest_recovers_no_more_wounds_than_the_hero_has():
    table = Scenario()
    table.set_hero(ANN, wounds=1)

    table.act("rest", dice="hit hit")

    assert table.hero(ANN).wounds == 0


def test_the_prepare_card_readies_all_four_actions():
    table = Scenario()
    for kind in ("attack", "explore", "aid"):
        table.set_action(ANN, kind, exhausted=True)

    table.act("rest")

    assert table.exhausted(ANN) == set()


def test_no_other_effect_can_exhaust_the_prepare_card():
    table = Scenario()

    table.perform("exhaust 4")

    assert table.exhausted(ANN) == {"attack", "explore", "aid"}


def test_a_hero_prepares_before_drawing_the_dungeon_card():
    scout = ActionFactory(kind=ActionKind.EXPLORE, prepare=True)
    table = Scenario(scout, EventFactory(id="trap", effects="exhaust 1"), dungeon=named("trap"))

    table.act("explore", "exhaust:aid")

    assert table.exhausted(ANN) == {"aid"}


def test_an_attack_with_no_target_is_legal_and_its_successes_do_nothing():
    table = Scenario()
    far = table.shadow(EnemyFactory())

    table.act("attack", dice="hit hit")

    assert table.enemy(far).wounds == 0
    assert table.exhausted(ANN) == {"attack"}


def test_an_aid_with_every_other_hero_defeated_is_legal_and_its_successes_do_nothing():
    table = Scenario()
    table.fell(BO)

    table.act("aid", dice="hit hit")

    assert table.tokens(ANN) == table.tokens(BO) == {}
    assert table.exhausted(ANN) == {"aid"}


def test_aid_names_another_hero_before_the_roll():
    table = Scenario(heroes=3)

    table.act("aid")

    assert table.moves == ["aid:bo", "aid:cy"]
    assert table.state.act.hero_dice == ()


def test_the_aided_hero_places_the_tokens():
    table = Scenario(heroes=3)

    table.act("aid", "aid:cy", dice="hit hit")
    assert table.asked == CY
    table.play("token:attack", "token:rest")

    assert table.tokens(CY) == {"attack": 1, "rest": 1}


def test_a_card_holds_two_tokens_at_most():
    table = Scenario()
    table.set_action(BO, "attack", tokens=1)

    table.act("aid", "token:attack", dice="hit hit")

    assert table.moves == ["token:explore", "token:aid", "token:rest"]


def test_tokens_that_no_card_has_room_for_are_lost():
    table = Scenario(ActionFactory(kind=ActionKind.AID, effects="success +9"))

    table.act("aid")

    assert table.tokens(BO) == {"attack": 2, "explore": 2, "aid": 2, "rest": 2}


@pytest.mark.parametrize("spent", [0, 1, 2])
def test_spending_tokens_is_a_choice_made_before_the_roll(spent):
    table = Scenario()
    table.set_action(ANN, "explore", tokens=2)

    table.act("explore", dice="hit")
    assert table.state.act.hero_dice == ()
    table.play(f"spend:{spent}")

    assert table.state.place.progress == 1 + spent
    assert table.hero(ANN).action(ActionKind.EXPLORE).tokens == 2 - spent


def test_only_the_chosen_cards_tokens_can_be_spent():
    table = Scenario()
    table.set_action(ANN, "attack", tokens=2)

    table.act("explore")

    assert table.asked == BO
    assert table.tokens(ANN) == {"attack": 2}


def test_several_targets_are_chosen_at_once_and_need_not_share_a_zone():
    table = Scenario(ActionFactory(effects="ranged; targets 1"))
    near, spared = table.engage(ANN, EnemyFactory()), table.engage(ANN, EnemyFactory())
    far = table.shadow(EnemyFactory())

    table.act("attack", f"attack:{near}", dice="hit hit")
    assert table.state.act.hero_dice == ()
    assert f"attack:{near}" not in table.moves
    table.play(f"attack:{far}")

    assert [table.enemy(enemy).wounds for enemy in (near, spared, far)] == [2, 0, 2]


def test_an_attack_may_take_fewer_targets_than_it_could():
    table = Scenario(ActionFactory(effects="targets 1"))
    first, second = table.engage(ANN, EnemyFactory()), table.engage(ANN, EnemyFactory())

    table.act("attack", f"attack:{first}", "attack:no-more", dice="hit")

    assert [table.enemy(enemy).wounds for enemy in (first, second)] == [1, 0]


@pytest.mark.parametrize(("effects", "reach"), [("", "e1 e2"), ("ranged", "e1 e2 e3 e4")])
def test_only_a_ranged_attack_reaches_the_shadows_or_another_zone_and_none_reaches_the_lair(effects, reach):
    table = Scenario(ActionFactory(effects=effects))
    table.engage(ANN, EnemyFactory())
    table.engage(ANN, EnemyFactory())
    table.engage(BO, EnemyFactory())
    table.shadow(EnemyFactory())
    table.lair(NemesisFactory())

    table.act("attack")

    assert table.moves == [f"attack:{enemy}" for enemy in reach.split()]


def test_the_lair_is_in_reach_where_the_quest_says_so():
    table = Scenario(lair_open=True)
    boss = table.lair(NemesisFactory())

    table.act("attack", dice="hit hit")

    assert table.enemy(boss).wounds == 2


@pytest.mark.parametrize(("resilience", "wounds"), [(1, 1), (2, 0), (3, 0)])
def test_resilience_counts_against_a_heros_attack_action(resilience, wounds):
    table = Scenario()
    crab = table.engage(ANN, EnemyFactory(resilience=resilience))

    table.act("attack", dice="hit hit")

    assert table.enemy(crab).wounds == wounds


def test_resilience_does_not_count_against_an_effect_even_during_an_attack():
    table = Scenario(ActionFactory(after="wound 1 target"))
    crab = table.engage(ANN, EnemyFactory(resilience=3))

    table.perform("wound 2 engaged")
    table.act("attack")

    assert table.enemy(crab).wounds == 3


def test_exploring_draws_a_dungeon_card_even_with_no_success():
    table = Scenario(ItemFactory(id="rope", copies=2), dungeon=named("rope"))

    table.act("explore")
    table.act("attack")

    assert [hero.items for hero in table.state.heroes] == [("rope",), ()]


def test_a_dungeon_event_is_resolved_at_once_and_discarded():
    table = Scenario(EventFactory(id="trap", effects="wound 2"), dungeon=named("trap"))

    table.act("explore")

    assert table.wounds == [2, 0]
    assert (table.hero(ANN).items, table.state.dungeon_deck.discard) == ((), ("trap",))


def test_each_heros_latest_action_is_remembered_until_the_next_quest():
    table = Scenario(ActionFactory(kind=ActionKind.EXPLORE, after="win"))

    table.play("action:attack", "action:attack", "action:explore")
    assert [act.card for act in table.state.last_acts] == ["bo-attack", "ann-explore"]
    table.settle()

    assert table.state.last_acts == ()


def test_progress_never_passes_the_exploration_value():
    table = Scenario()
    table.set_progress(3)

    table.act("explore", dice="hit hit")
    table.perform("progress 5")

    assert table.state.place.progress == 4


@pytest.mark.parametrize(("engaged", "is_warned"), [(2, False), (3, True)])
def test_a_hero_who_may_engage_a_fourth_enemy_is_warned_that_it_will_strike(engaged, is_warned):
    table = Scenario()
    for _ in range(engaged):
        table.engage(ANN, EnemyFactory())
    lurker = table.shadow(EnemyFactory())

    table.perform("may engage shadow")

    assert ("deals its attack" in (table.detail(f"engage:{lurker}") or "")) == is_warned
