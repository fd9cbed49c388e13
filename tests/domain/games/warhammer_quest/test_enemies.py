"""Spawning, engaging, face-down enemies, the enemy phase and rank."""

import pytest

from domain.games.warhammer_quest.content.effects import Zone
from domain.games.warhammer_quest.events.enemies import EnemyActivated, EnemyDeckReshuffled, EnemyEngaged
from domain.games.warhammer_quest.events.heroes import HeroWounded
from domain.kernel.steps import Topic
from tests.domain.games.warhammer_quest.cards import (
    ActionFactory,
    EnemyFactory,
    KeywordFactory,
    LocationFactory,
    NemesisFactory,
    named,
)
from tests.domain.games.warhammer_quest.table import ANN, BO, CY, RULES, Scenario

RAT = EnemyFactory(id="rat", attack=2, copies=9)


def surround(table, seat):
    for _ in range(3):
        table.engage(seat, EnemyFactory(), exhausted=True)


def test_a_fourth_engagement_wounds_the_hero_by_its_attack_and_the_enemy_goes_to_the_shadows():
    table = Scenario()
    surround(table, ANN)
    fourth = table.engage(BO, EnemyFactory(attack=3))

    table.perform("engage elsewhere")

    assert table.wounds == [3, 0]
    assert len(table.state.engaged(ANN)) == 3
    assert table.enemy(fourth).zone is Zone.SHADOWS


def test_a_face_down_fourth_enemy_stays_in_the_shadows_face_up():
    table = Scenario()
    surround(table, ANN)
    fourth = table.lurk(RAT)

    table.perform("engage shadow")

    assert table.wounds == [2, 0]
    assert (table.enemy(fourth).card, table.enemy(fourth).zone) == ("rat", Zone.SHADOWS)


def test_a_fourth_enemy_that_spawns_wounds_the_hero_too():
    table = Scenario(RAT, enemies=named("rat"))

    table.perform("spawn 4")

    assert (len(table.state.engaged(ANN)), len(table.state.shadows), table.wounds) == (3, 1, [2, 0])


def test_one_of_three_engaged_enemies_is_not_a_fourth_when_it_advances():
    table = Scenario()
    for _ in range(3):
        table.engage(ANN, EnemyFactory(id="rat", bar="advance", copies=3))

    table.end_hero_phase()

    assert (len(table.state.engaged(ANN)), table.wounds) == (3, [0, 0])


def test_spawns_go_one_at_a_time_clockwise_from_the_leader():
    table = Scenario(RAT, LocationFactory(id="hall", spawn=4), heroes=3, leader=BO, enemies=named("rat"))

    assert [event.seat for event in table.happened(EnemyEngaged)] == [BO, CY, ANN, BO]


def test_spawns_pass_over_a_defeated_hero():
    table = Scenario(RAT, LocationFactory(id="crypt", spawn=3), heroes=3, enemies=named("rat"))
    table.fell(ANN)

    table.travel()

    assert [event.seat for event in table.happened(EnemyEngaged)] == [BO, CY, BO]


def test_spawns_during_a_heros_activation_go_to_the_active_hero():
    table = Scenario(RAT, enemies=named("rat"))
    table.act("rest")

    table.perform("spawn 2")

    assert [enemy.hero for enemy in table.state.enemies] == [BO, BO]


def test_a_spawn_during_an_enemys_activation_goes_to_the_active_hero_and_activates_in_that_phase():
    table = Scenario(
        EnemyFactory(id="rat", attack=2, bar="inflict"),
        KeywordFactory(id="call", effects="spawn 1"),
        enemies=named("rat"),
    )
    table.engage(BO, EnemyFactory(bar="call"))

    table.end_hero_phase()

    assert (len(table.state.engaged(BO)), table.wounds) == (2, [0, 2])


def test_a_location_spawns_some_enemies_engaged_and_some_face_down_in_the_shadows():
    table = Scenario(RAT, LocationFactory(id="hall", spawn=1, lurk=2), enemies=named("rat"))

    assert [(e.card, e.zone) for e in table.state.enemies] == [("rat", "engaged"), (None, "shadows"), (None, "shadows")]


def test_a_face_down_enemy_is_hidden_from_everybody():
    def seen_if_it_is(card):
        table = Scenario(RAT, EnemyFactory(id="bat"), enemies=named("rat", "bat"))
        table.next_from("enemy-deck", card)
        table.perform("spawn 1 in facedown")
        seen = table.events, [RULES.view(table.state, table.pack, seat) for seat in (None, ANN, BO)], table.state
        seen = repr(seen)
        table.perform("reveal shadow")
        assert table.state.enemies[0].card == card
        return seen

    assert seen_if_it_is("rat") == seen_if_it_is("bat")


@pytest.mark.parametrize("effect", ["wound 1 shadow", "engage shadow", "activate shadow"])
def test_a_face_down_enemy_flips_when_wounded_engaged_or_activated(effect):
    table = Scenario()
    lurker = table.lurk(RAT)

    table.perform(effect)

    assert table.enemy(lurker).card == "rat"


def test_a_face_down_enemy_flips_before_it_activates_in_the_enemy_phase():
    table = Scenario()
    table.lurk(EnemyFactory(attack=3, bar="inflict"))

    table.end_hero_phase()

    assert table.wounds == [3, 0]


def test_a_face_down_enemy_stays_so_when_it_is_missed_or_exhausted():
    table = Scenario(ActionFactory(effects="ranged"))
    lurker = table.lurk(RAT)

    table.act("attack")
    table.perform("exhaust shadow")

    assert table.enemy(lurker).card is None


def test_a_face_down_enemy_flips_and_then_its_resilience_counts():
    table = Scenario(ActionFactory(effects="ranged"))
    lurker = table.lurk(EnemyFactory(id="crab", resilience=2))

    table.act("attack", dice="hit")

    assert (table.enemy(lurker).card, table.enemy(lurker).wounds) == ("crab", 0)


def test_a_face_up_enemy_never_flips_back():
    table = Scenario()
    boss = table.lurk(NemesisFactory(id="boss", bar="advance retreat"))

    table.end_hero_phase()
    table.perform("spawn boss in facedown")

    assert (table.enemy(boss).card, table.enemy(boss).zone) == ("boss", Zone.SHADOWS)


def test_a_face_down_enemy_may_turn_out_to_be_a_card_shuffled_in_since():
    table = Scenario(EnemyFactory(id="bat"))
    lurker = table.lurk(RAT)
    table.next_from("enemy-deck", "bat")

    table.perform("shuffle_in bat; reveal shadow")

    assert (table.enemy(lurker).card, table.state.enemy_deck.cards) == ("bat", ("rat",))


def test_a_face_down_enemy_is_never_a_card_that_was_discarded_while_it_lay_there():
    table = Scenario()
    lurker = table.lurk(RAT)
    table.engage(ANN, EnemyFactory(id="bat", health=1))

    table.perform("wound 1 engaged; spawn 1 in facedown")
    table.perform("reveal each_shadow")

    assert table.enemy(lurker).card == "rat"
    assert [enemy.card for enemy in table.state.enemies] == ["rat", "bat"]


def test_in_the_enemy_phase_a_hero_picks_from_their_own_zone_first():
    table = Scenario()
    own = [table.engage(ANN, EnemyFactory()), table.engage(ANN, EnemyFactory())]
    table.shadow(EnemyFactory())
    table.engage(BO, EnemyFactory())

    table.end_hero_phase()

    assert (table.asked, table.moves) == (ANN, [f"activate:{enemy}" for enemy in own])


def test_a_hero_with_no_readied_enemy_picks_from_the_shadows_face_up_or_down():
    table = Scenario()
    table.engage(ANN, EnemyFactory(), exhausted=True)
    shadows = [table.shadow(EnemyFactory()), table.lurk(RAT)]

    table.end_hero_phase()

    assert (table.asked, table.moves) == (ANN, [f"activate:{enemy}" for enemy in shadows])


def test_heroes_take_turns_from_the_leader_and_one_with_nothing_to_activate_passes():
    table = Scenario(heroes=3, leader=BO)
    for seat in (ANN, BO, BO, BO):
        table.engage(seat, RAT)
    table.lair(NemesisFactory())

    table.end_hero_phase()

    assert [event.seat for event in table.happened(EnemyActivated)] == [BO, ANN, BO, BO]


def test_a_defeated_hero_activates_no_enemies():
    table = Scenario()
    table.fell(ANN)
    table.shadow(EnemyFactory(attack=2, bar="advance inflict"))

    table.end_hero_phase()

    assert table.hero(BO).wounds == 2


@pytest.mark.parametrize(("bar", "zone"), [("advance retreat", Zone.SHADOWS), ("retreat advance", Zone.ENGAGED)])
def test_keywords_run_left_to_right(bar, zone):
    table = Scenario()
    enemy = table.shadow(EnemyFactory(bar=bar))

    table.end_hero_phase()

    assert table.enemy(enemy).zone is zone


def test_keywords_run_to_the_end_even_if_the_enemy_dies():
    table = Scenario(KeywordFactory(id="burst", effects="wound 9 self"), KeywordFactory(id="spray", effects="inflict"))
    bomb = table.engage(ANN, EnemyFactory(attack=2, bar="burst advance inflict spray"))

    table.end_hero_phase()

    assert (table.enemy(bomb), table.wounds) == (None, [4, 0])


def test_inflict_hits_the_engaged_hero_rather_than_the_active_one():
    table = Scenario(KeywordFactory(id="prey", effects="engage toward most_wounded"))
    table.set_hero(BO, wounds=1)
    table.engage(ANN, EnemyFactory(attack=3, bar="prey inflict"))

    table.end_hero_phase()

    assert table.wounds == [0, 4]


def test_inflict_from_the_shadows_hits_the_active_hero():
    table = Scenario()
    table.engage(ANN, EnemyFactory())
    table.shadow(EnemyFactory(attack=3, bar="inflict"))

    table.end_hero_phase()

    assert table.wounds == [0, 3]


def test_an_enemy_is_exhausted_by_activating_and_all_ready_when_the_phase_ends():
    table = Scenario()
    first, second, _ = (table.engage(ANN, EnemyFactory()) for _ in range(3))
    table.engage(BO, EnemyFactory(bar="inflict"), exhausted=True)
    table.lair(NemesisFactory(), exhausted=True)

    table.end_hero_phase(f"activate:{first}")
    assert table.enemy(first).exhausted
    table.play(f"activate:{second}")

    assert [enemy.exhausted for enemy in table.state.enemies] == [False] * 5
    assert table.wounds == [0, 0]


def test_conflicts_go_by_rank_nemesis_then_tier_then_attack_then_health():
    table = Scenario()
    for card in (
        EnemyFactory(id="last", tier=1, attack=1, health=8),
        EnemyFactory(id="healthier", tier=1, attack=1, health=9),
        EnemyFactory(id="stronger", tier=1, attack=2, health=2),
        EnemyFactory(id="higher", tier=2, attack=1, health=2),
        NemesisFactory(id="boss", tier=1, attack=1, health=1),
    ):
        table.shadow(card)

    table.perform("inflict each_enemy")

    assert [event.cause for event in table.happened(HeroWounded)] == ["boss", "higher", "stronger", "healthier", "last"]


def test_the_heroes_order_enemies_of_equal_rank():
    table = Scenario()
    table.act("rest")
    table.engage(BO, EnemyFactory())
    for name in ("hag", "wight"):
        table.shadow(NemesisFactory(id=name, nemesis_effect="wound 1"))

    table.act("explore", enemy_dice="nemesis")
    assert (table.asked, table.decision().topic) == (ANN, Topic.PARTY)
    table.play("first:wight")

    assert [event.cause for event in table.happened(HeroWounded)] == ["wight", "hag"]


def test_an_enemy_that_makes_others_inflict_does_not_lend_them_its_attack():
    table = Scenario(KeywordFactory(id="command", effects="inflict each_shadow"))
    table.engage(ANN, EnemyFactory(attack=5, bar="command"))
    table.shadow(EnemyFactory(attack=2), exhausted=True)

    table.end_hero_phase()

    assert table.wounds == [2, 0]


def test_an_empty_enemy_deck_is_made_anew_from_its_discard_pile():
    table = Scenario(EnemyFactory(id="rat", health=1), enemies=named("rat"))

    table.perform("spawn 1; wound 1 engaged; spawn 1")

    assert len(table.happened(EnemyDeckReshuffled)) == 1
    assert [(enemy.card, enemy.wounds) for enemy in table.state.enemies] == [("rat", 0)]


def test_with_every_enemy_card_in_play_nothing_spawns():
    table = Scenario(EnemyFactory(id="rat", copies=2), enemies=named("rat"))

    table.perform("spawn 1 in facedown; spawn 3; spawn 1 in facedown")

    assert len(table.state.enemies) == 2


def test_a_defeated_nemesis_never_returns_in_that_quest():
    table = Scenario(NemesisFactory(id="boss"), enemies=named("boss"))

    table.perform("spawn 1; wound 9 engaged; spawn 1; spawn boss; shuffle_in boss; spawn 1")

    assert table.state.slain == ("boss",)
    assert table.state.enemies == ()


def test_a_nemesis_called_by_name_moves_with_its_wounds():
    table = Scenario()
    boss = table.lair(NemesisFactory(id="boss"), wounds=2)

    table.perform("spawn boss")

    assert [(enemy.id, enemy.hero, enemy.wounds) for enemy in table.state.enemies] == [(boss, ANN, 2)]


def test_a_nemesis_called_by_name_is_found_among_the_face_down_enemies():
    table = Scenario()
    boss = table.lurk(NemesisFactory(id="boss"))

    table.perform("spawn boss in lair")

    assert [(enemy.id, enemy.card, enemy.zone) for enemy in table.state.enemies] == [(boss, "boss", Zone.LAIR)]
