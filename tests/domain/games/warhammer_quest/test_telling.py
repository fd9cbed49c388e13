"""The exact words in which a played game is told."""

import pytest

from domain.games.warhammer_quest.content.schema import Goal, GoalKind
from domain.kernel.ruleset import Setup
from domain.kernel.telling.beats import Motion, Weight
from domain.kernel.telling.moves import Listener
from domain.kernel.telling.teller import Aim
from tests.domain.games.warhammer_quest.cards import (
    HEROES,
    ConditionFactory,
    EnemyFactory,
    EventFactory,
    ItemFactory,
    LocationFactory,
    NemesisFactory,
    named,
)
from tests.domain.games.warhammer_quest.table import ANN, BO, RULES, Scenario
from tests.support.playthrough import Playthrough
from tests.support.telling import told

RAT = EnemyFactory(id="rat", health=3, attack=2, bar="advance inflict")
TIMED = {"track": ("", "", "red"), "peril": {"red": "lose"}}
RESCUE = {"goals": (Goal(GoalKind.TALLY, amount=4),), "tally_name": "townsfolk", "abilities": "explored: tally 1"}


def asked(table, what):
    return what(table.state, table.pack, Listener(RULES, HEROES[:2], ANN, ANN).voice(table.pack))


@pytest.mark.parametrize(
    ("dice", "enemy_dice", "words"),
    [
        ("hit hit", "blank", "You hit Rat for 2."),
        ("blank blank", "blank", "You miss Rat."),
        ("hit-shield shield", "claw", "You hit Rat for 1 and block its strike."),
        ("hit shield", "claw", "You hit Rat for 1. It deals you 1 wound (1 more blocked)."),
        ("hit critical hit", "claw", "You defeat Rat. Its last blow deals you 2 wounds."),
    ],
)
def test_an_attack_is_one_beat_with_its_result_and_the_answer(dice, enemy_dice, words):
    table = Scenario()
    table.engage(ANN, RAT)

    table.act("attack", dice=dice, enemy_dice=enemy_dice)

    assert table.told() == [words]


def test_the_dice_land_and_the_wounds_fly_off():
    table = Scenario()
    rat = table.engage(ANN, RAT)

    table.act("attack", dice="hit blank", enemy_dice="claw")

    (beat,) = table.beats(BO)
    assert (beat.text, beat.weight, beat.touches) == (
        "Ann hits Rat for 1. It deals Ann 2 wounds.",
        Weight.NOTABLE,
        (ANN,),
    )
    assert beat.motions == (
        Motion("dice", faces=("round-star", "", "triple-scratches")),
        Motion("harm", f"enemy:{rat}", "−1"),
        Motion("harm", "hero:0", "−2"),
    )


def test_resilience_that_stops_an_attack_is_named():
    table = Scenario()
    table.engage(ANN, EnemyFactory(id="crab", resilience=2))

    table.act("attack", dice="hit hit")

    assert table.told() == ["You fail to pierce Crab’s resilience."]


def test_a_card_that_is_drawn_is_a_beat_of_its_own():
    table = Scenario(EventFactory(id="planks", effects="wound 2"), dungeon=named("planks"))

    table.act("explore", dice="hit hit")

    assert table.told() == ["You explore Hall (now 2 of 4).", "You draw Planks and take 2 wounds."]


def test_an_aid_is_told_once_and_a_token_only_to_the_hero_who_places_it():
    table = Scenario()

    table.act("aid", dice="hit hit")
    assert table.told(BO) == ["Ann aids you with 2 tokens."]

    table.play("token:rest")
    assert (table.told(BO), table.told(ANN)) == (["You put a token on Rest."], [])


def test_with_table_dice_each_step_of_an_action_is_told():
    table = Scenario(table_dice=True)
    table.engage(ANN, RAT)

    table.play("action:attack")
    assert table.told() == ["You aim at Rat."]
    table.type_in("hit shield")
    assert table.told() == ["You roll 1 success and 1 defence."]
    table.type_in("claw")
    assert table.told() == ["You hit Rat for 1. It deals you 1 wound (1 more blocked)."]


def test_an_activation_and_a_peril_are_a_beat_each():
    table = Scenario(RAT, enemies=named("rat"), track=("", "green", "", ""), peril={"green": "spawn 1"})
    table.shadow(EnemyFactory(id="eel", attack=3, bar="advance inflict retreat"))

    table.end_hero_phase()

    assert table.told() == ["Eel engages you, hits for 3 and retreats.", "Peril rises: Rat engages you."]


def test_a_second_enemy_of_one_name_is_another():
    table, rat = Scenario(), EnemyFactory(id="rat", attack=2, bar="inflict", copies=2)
    table.engage(ANN, rat)
    table.engage(BO, rat)

    table.end_hero_phase()

    assert table.told() == ["Rat hits you for 2.", "Another Rat hits Bo for 2."]


def test_lost_progress_is_notable_and_a_location_counts_only_once():
    table = Scenario(EventFactory(id="fog", effects="progress -1"), dungeon=named("fog"), **RESCUE)

    table.act("explore", dice="critical critical hit hit")
    fog = table.beats()[-1]
    assert (fog.text, fog.weight) == ("You draw Fog and lose 1 progress (back to 3 of 4).", Weight.NOTABLE)

    table.act("explore", dice="hit blank")
    assert table.told(BO)[0] == "You finish exploring Hall again, but it counts only once."


def test_spent_tokens_are_told_with_their_result():
    table = Scenario()
    table.act("aid", dice="hit blank")
    table.play("token:explore")

    table.act("explore", "spend:1", dice="hit blank")

    assert table.told(BO)[0] == "You spend 1 token and explore Hall (now 2 of 4)."


def test_a_fall_is_decisive_and_names_its_cause():
    table = Scenario()
    table.set_hero(BO, wounds=11)
    table.afflict(BO, ConditionFactory(id="bleeding", abilities="activation: wound 1"))

    table.act("rest")

    fall = table.beats(BO)[-1]
    assert (fall.text, fall.weight) == ("You take 1 wound from Bleeding and fall.", Weight.DECISIVE)


def test_the_last_fall_and_the_lost_quest_are_one_beat():
    table = Scenario()
    table.fell(BO)
    table.set_hero(ANN, wounds=11)
    table.engage(ANN, EnemyFactory(id="slinger", name="Mud Slinger", bar="inflict"))

    table.end_hero_phase()

    end = table.beats()[0]
    assert end.text == "Mud Slinger hits you for 1. You fall, and the quest is lost."
    assert (end.weight, end.touches) == (Weight.DECISIVE, (ANN, BO))


def test_a_quest_that_runs_out_of_time_warns_and_then_says_how_much_was_done():
    table = Scenario(variant="delve", **TIMED, **RESCUE)
    table.set(tally=3)

    table.end_hero_phase()
    assert table.told() == ["The last round begins."]

    table.end_hero_phase()
    assert table.told() == ["Time runs out with 3 of 4 townsfolk, and the delve is lost."]
    ending = asked(table, lambda *seen: RULES.teller.ending(*seen, ()))
    assert ending.reason == "Time runs out with 3 of 4 townsfolk. The delve is lost."
    assert [score.cells for score in ending.scores] == [("12 of 12", "0", "0")] * 2


def test_the_blow_that_meets_the_goal_wins_the_quest():
    boss = NemesisFactory(id="boss", health=2)
    table = Scenario(boss, goals=(Goal(GoalKind.DEFEAT, "boss"),))
    table.engage(ANN, boss)

    table.act("attack", dice="hit hit")

    assert table.told(BO)[0] == "Ann defeats Boss, and the quest is won."


def test_the_deed_that_completes_the_count_wins_the_quest():
    table = Scenario(**RESCUE)
    table.set(tally=3)

    table.act("explore", dice="critical critical hit hit")

    assert "Ann finishes exploring Hall. That makes 4 of 4 townsfolk, and the quest is won." in table.told(BO)


def test_a_quest_opens_with_its_goal_and_how_it_is_lost():
    table = Scenario(**TIMED, **RESCUE)

    assert (
        "Quest-1 begins: explore locations for 4 townsfolk. It is lost after 2 rounds, or if all heroes fall."
        in table.told()
    )


def test_the_aim_and_the_standing_give_the_progress_and_the_time_left():
    table = Scenario(**TIMED, **RESCUE)
    table.set(tally=1)
    table.fell(BO)

    assert asked(table, RULES.teller.aim) == Aim("Explore locations for 4 townsfolk (1 so far)", "2 rounds left")
    assert asked(table, RULES.teller.standing) == (
        "This is round 1 of Quest-1, quest 1 of 5. The party has 2 rounds to explore locations for 4 townsfolk "
        "(1 so far). You have 12 of 12 health and Bo has fallen."
    )


def test_the_aim_says_where_a_nemesis_in_its_lair_comes_out():
    boss, crypt = NemesisFactory(id="boss"), LocationFactory(id="crypt", abilities="arrive: spawn boss")
    table = Scenario(boss, crypt, goals=(Goal(GoalKind.DEFEAT, "boss"),), abilities="quest_start: spawn boss in lair")

    assert asked(table, RULES.teller.aim) == Aim("Defeat Boss at Crypt (1 location away)", "Lost if all heroes fall")
    table.travel()
    assert asked(table, RULES.teller.aim).text == "Defeat Boss (5 health left)"


def test_a_settlement_choice_is_told_and_the_aim_is_the_next_quest():
    table = Scenario()
    table.perform("win")

    table.play("train:attack", seat=ANN)

    assert table.told() == ["You learn Ann-attack-advanced, a better way to attack."]
    assert asked(table, RULES.teller.aim).text.startswith("Next, Quest-2: ")


def test_using_an_item_is_told_with_what_it_did():
    table = Scenario()
    table.set_hero(ANN, wounds=5)
    table.carry(ANN, ItemFactory(id="pie", abilities="use, discard: heal 3"))

    table.play("use:pie")

    assert table.told() == ["You use Pie and heal 3."]


def test_a_quests_beats_take_at_most_a_third_of_the_words_of_its_record():
    games = [Playthrough(RULES, Setup("delve", seats), "standard", seats) for seats in (2, 3, 4)]
    for played in [*games, Playthrough(RULES, Setup("campaign", 2), "standard", 1)]:
        record = sum(len(event.sentence(before, played.pack).split()) for before, event, _ in played.facts())
        beats = sum(len(one.beat.text.split()) for one in told(played, ANN))

        assert beats <= record / 3, (str(played), beats, record)
