"""A pack that is typed in as the campaign goes: plain text on cards, missing quests, and new versions."""

import pytest
from marshmallow import ValidationError
from msgspec.structs import replace

from domain.games.warhammer_quest.content.effects import ActionKind, Effect, Proviso, Verb
from domain.games.warhammer_quest.content.schema import Face
from domain.games.warhammer_quest.content.wording import card_text
from domain.games.warhammer_quest.state import Stage
from domain.kernel.ai.bot_games import play_out
from domain.kernel.errors import EndlessRules, IllegalSetup
from domain.kernel.ruleset import Setup
from domain.kernel.steps import Topic
from tests.domain.games.warhammer_quest import cards
from tests.domain.games.warhammer_quest.cards import EnemyFactory, GearFactory, HeroFactory, QuestFactory, effects
from tests.domain.games.warhammer_quest.table import ANN, BO, RULES, Scenario

ONE_QUEST = {"campaign": ("quest-1",)}


def text(words, **fields):
    return Effect(Verb.TEXT, text=words, **fields)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ('text Choose: run; or say "boo" | hide.', [text('Choose: run; or say "boo" | hide.')]),
        ("heal 1; Text: Hop.\nwound 1", [Effect(Verb.HEAL), text("Hop."), Effect(Verb.WOUND)]),
        (
            'text "Hop; skip\nif able" if engaged; win',
            [text("Hop; skip if able", when=Proviso.ENGAGED), Effect(Verb.WIN)],
        ),
        ("text “Hop.”; text „Skip.“", [text("Hop."), text("Skip.")]),
    ],
)
def test_plain_text_runs_to_its_closing_quote_or_else_to_the_end_of_the_line(written, read):
    assert list(effects(written)) == read


@pytest.mark.parametrize("written", ["text", 'text ""', "may text", 'text "Hop." wound 1', 'text "Hop." 2'])
def test_plain_text_that_is_empty_or_has_stray_words_is_refused(written):
    with pytest.raises(ValidationError, match="“text”"):
        effects(written)


def test_an_ability_may_be_plain_text_and_the_card_shows_it():
    charm = GearFactory(abilities='use, deplete: text "Hop | skip; jump" | kill: text Cheer; loudly!')

    assert card_text(charm, cards.pack_of()) == (
        "Before you choose an action, you may deplete this card: By hand: Hop | skip; jump.",
        "After your attack defeats an enemy: By hand: Cheer; loudly!",
    )


def test_play_stops_at_plain_text_until_the_players_have_applied_it():
    table = Scenario(cards.ActionFactory(kind=ActionKind.EXPLORE, after='text "Bo suffers 2."; heal 1 ally'))

    table.act("explore")
    assert (table.moves, table.decision().topic) == (["done"], Topic.BY_HAND)
    assert "“Bo suffers 2.”" in table.decision().step.prompt(table.state, table.pack)
    table.correct("wounds", hero_1=2)
    table.play("done")

    assert (table.wounds, table.asked) == ([0, 1], BO)


def test_a_reward_may_be_plain_text():
    table = Scenario(reward="text Ann may carry more.")

    table.perform("win")
    table.correct("hero:0", capacity=2)
    table.play("done")

    assert table.hero(ANN).capacity == 2
    assert "arena" in table.moves


@pytest.mark.parametrize("level", ["standard", "random"])
def test_bots_pass_over_plain_text_and_play_a_short_campaign_to_its_end(level):
    quest = QuestFactory(
        id="quest-1", track=("", "red"), peril={"red": 'text "Sing."; win'}, abilities="roll: text Hum"
    )

    *_, last = play_out(RULES, cards.pack_of(quest, **ONE_QUEST), Setup("campaign", 2), [level] * 2, 1)

    assert RULES.result(last.position.state).winners == (ANN, BO)


def waiting_party():
    table = Scenario(pack=ONE_QUEST, reward="capacity 1 each_hero")
    table.perform("win", "settle", *["arena"] * 4)
    return table


def test_a_pack_with_one_quest_waits_in_the_settlement_and_goes_on_once_it_has_the_next():
    table = waiting_party()
    assert (table.state.stage, table.moves) == (Stage.SETTLEMENT, ["end-campaign"])
    assert RULES.view(table.state, table.pack, None).settlement.next_quest is None

    sequel = QuestFactory(id="new", enemies=cards.named("orc"))
    table.repack(EnemyFactory(id="orc"), sequel, campaign=("quest-1", "new"))
    table.play("lead:bo")

    assert (table.state.quest, table.state.enemy_deck.cards, table.hero(ANN).capacity) == ("new", ("orc",), 4)


@pytest.mark.parametrize("ended", [False, True], ids=["during the quest", "at its end"])
def test_a_version_with_the_next_quest_leads_straight_to_the_settlement(ended):
    table = Scenario(pack=ONE_QUEST)
    if ended:
        table.perform("lose")

    table.repack(campaign=("quest-1", "quest-2"))
    if not ended:
        table.perform("lose")

    assert "arena" in table.moves


def test_the_party_may_end_a_short_campaign_at_once_or_while_it_waits():
    at_once, later = Scenario(pack=ONE_QUEST), waiting_party()

    at_once.perform("lose", "end-campaign")
    later.play("end-campaign")

    assert (RULES.result(at_once.state).winners, RULES.result(later.state).winners) == ((), (ANN, BO))
    # The quest's own chapter has its result already.
    assert RULES.annals.summary(later.state, later.pack).won is None


def test_mended_numbers_count_at_once():
    table = Scenario()
    table.wear(ANN, GearFactory(id="mail", health=1))
    table.set_progress(3)

    hall = cards.LocationFactory(id="hall", exploration=2)
    table.repack(HeroFactory(health=(9, 9, 9)), GearFactory(id="mail", health=4), hall)

    assert (table.hero(ANN).health, table.state.place.progress, table.state.explored) == (13, 2, ("hall",))


@pytest.mark.parametrize(
    ("changed", "fields", "cause"),
    [
        ([GearFactory(id="rat")], {}, "no Rat"),
        ([EnemyFactory(id="rat", health=3)], {}, "in play with 3 wounds"),
        ([HeroFactory(health=(5, 5, 5))], {}, "Ann has 5 wounds, and would have only 5 health"),
        ([QuestFactory(id="quest-1", track=("", ""))], {}, "peril token is off its track"),
        ([cards.ActionFactory(prepare=True)], {}, "Ann could never ready Ann-attack"),
        ([], {"campaign": ("quest-2", "quest-1")}, "quest 1 of this campaign is Quest-1"),
        ([], {"campaign": ()}, "only 0 quests"),
        ([], {"hero_die": (Face("hit", success=1),)}, "no face “hit-shield”"),
    ],
)
def test_a_version_that_breaks_what_is_in_play_is_refused_with_the_cause(changed, fields, cause):
    table = Scenario()
    table.engage(ANN, EnemyFactory(id="rat"), wounds=3)
    table.set_hero(ANN, wounds=5)
    table.set_action(ANN, "attack", exhausted=True)
    table.set(peril=2)

    with pytest.raises(IllegalSetup, match=cause):
        table.repack(*changed, **fields)


def test_a_version_that_drops_a_card_is_refused_even_if_it_is_not_in_play():
    table = Scenario()

    with pytest.raises(IllegalSetup, match="no Omen"):
        RULES.repack(table.state, table.pack, replace(table.pack, dungeon=()))


def test_a_game_that_endless_effects_have_stopped_goes_on_with_a_mended_version():
    table = Scenario(EnemyFactory(id="imp", abilities="revealed: banish; spawn imp"))
    with pytest.raises(EndlessRules):
        table.perform("spawn imp")

    table.repack(EnemyFactory(id="imp"))
    table.perform("spawn imp")

    assert [enemy.card for enemy in table.state.engaged(ANN)] == ["imp"]
