"""Corrections in a played game: each does what the rules would, and none leaves a game that cannot go on."""

from collections import Counter
from random import Random

import pytest
from msgspec.json import encode

from domain.games.warhammer_quest.content.effects import Zone
from domain.games.warhammer_quest.content.schema import GearType, Goal, GoalKind
from domain.games.warhammer_quest.state import Stage
from domain.kernel.chance import SeededLuck, chosen_seed
from domain.kernel.engine import Engine
from domain.kernel.errors import IllegalEntry
from domain.kernel.forms import cleaned
from domain.kernel.ruleset import Setup
from domain.kernel.steps import Play
from events.codec import Codec
from tests.domain.games.warhammer_quest import cards
from tests.domain.games.warhammer_quest.cards import EnemyFactory, GearFactory, ItemFactory, named
from tests.domain.games.warhammer_quest.table import ANN, BO, RULES, Scenario
from tests.domain.games.warhammer_quest.wild import wild_pack

CODEC = Codec(RULES)


def test_wounds_that_reach_a_heros_health_defeat_them_with_all_that_follows():
    table = Scenario()
    rat = table.engage(ANN, EnemyFactory())
    table.afflict(ANN, cards.ConditionFactory())

    table.correct("wounds", hero_0=12)

    assert (table.hero(ANN).defeated, table.hero(ANN).conditions, table.enemy(rat).zone) == (True, (), Zone.SHADOWS)
    assert table.asked == BO


def test_fewer_wounds_revive_a_hero_who_then_acts_in_their_turn():
    table = Scenario()
    table.fell(BO)

    table.correct("wounds", hero_1=7)
    table.act("rest")

    assert (table.wounds, table.asked) == ([0, 7], BO)


def test_wounding_every_hero_to_defeat_loses_the_quest():
    table = Scenario()

    table.correct("wounds", hero_0=12, hero_1=12)

    assert [result.won for result in table.state.results] == [False]


def test_an_enemys_wounds_pass_its_resilience_and_its_defeat_counts():
    table = Scenario(goals=(Goal(GoalKind.DEFEAT, "boss"),))
    boss = table.lair(cards.NemesisFactory(id="boss", resilience=2), wounds=3)

    table.correct("wounds", **{boss: 1})
    assert table.enemy(boss).wounds == 1
    table.correct("wounds", **{boss: 5})

    assert [result.won for result in table.state.results] == [True]


def test_counters_are_set_without_a_peril_effect_and_a_full_location_is_explored():
    table = Scenario(track=("", "red", ""), peril={"red": "lose"})

    table.correct("counters", peril=1, progress=4, tally=7, leader="1", lair_open=True)

    state = table.state
    assert (state.peril, state.explored, state.tally, state.leader, state.lair_open) == (1, ("hall",), 7, BO, True)
    assert table.asked == ANN


def test_an_enemy_goes_from_the_deck_through_every_zone_and_pile():
    table = Scenario(EnemyFactory(id="rat"), enemies=named("rat"))

    table.correct("enemy", enemy="top", to="facedown")
    assert table.enemy("e1").card is None
    for to, zone, hero in (("shadows", Zone.SHADOWS, None), ("1", Zone.ENGAGED, BO), ("lair", Zone.LAIR, None)):
        table.correct("enemy", enemy="e1", to=to)
        assert [(e.card, e.zone, e.hero) for e in table.state.enemies] == [("rat", zone, hero)]
    table.correct("enemy", enemy="e1", to="discard")
    assert (table.state.enemies, table.state.enemy_deck.discard, table.state.slain) == ((), ("rat",), ())
    table.correct("enemy", enemy="discard:rat", to="deck")
    assert (table.state.enemy_deck.cards, table.state.enemy_deck.discard) == (("rat",), ())
    table.correct("enemy", enemy="deck:rat", to="0")
    table.correct("ready-enemies", exhausted=["e2"])
    assert [(e.hero, e.exhausted) for e in table.state.enemies] == [(ANN, True)]


def test_gear_and_items_move_between_heroes_and_piles():
    table = Scenario(GearFactory(id="mail", health=2), ItemFactory(id="map"), gear=named("mail"))

    table.correct("gear", card="deck:mail", to="0")
    table.correct("dungeon", card="box:map", to="1")
    assert (table.hero(ANN).health, table.state.gear_deck.size, table.hero(BO).items) == (14, 0, ("map",))
    table.correct("gear", card="0:mail", to="discard")
    table.correct("dungeon", card="1:map", to="deck")

    assert (table.worn(ANN), table.state.gear_deck.discard) == ([], ("mail",))
    assert (table.hero(BO).items, table.state.dungeon_deck.cards) == ((), ("map",))


def test_a_hero_who_loses_the_health_gear_that_kept_them_standing_is_defeated():
    table = Scenario()
    table.wear(BO, GearFactory(id="mail", health=2))
    table.set_hero(BO, wounds=13)

    table.correct("gear", card="1:mail", to="0")

    assert (table.hero(BO).defeated, table.wounds) == (True, [0, 12])


def test_a_heros_actions_tokens_conditions_and_gear_are_set_and_set_back():
    table = Scenario(cards.ConditionFactory(id="sick"))
    table.wear(ANN, GearFactory())
    before = table.hero(ANN)
    changes = {"exhausted": ["aid"], "conditions": ["sick"], "depleted": ["0"], "advanced": ["attack"]}

    table.correct("hero:0", tokens_rest=2, capacity=3, **changes)
    ann = table.hero(ANN)
    assert table.moves == ["action:attack", "action:explore", "action:rest"]
    assert (table.tokens(ANN), ann.conditions, ann.gear[0].depleted, ann.capacity) == ({"rest": 2}, ("sick",), True, 3)
    assert ann.actions[0].card == "ann-attack-advanced"
    table.correct("hero:0", tokens_rest=0, capacity=1, **{name: [] for name in changes})

    assert table.hero(ANN) == before


def test_plain_text_at_the_roll_can_change_the_roll():
    table = Scenario(abilities="roll: text Add a success, and ignore one attack.")
    table.engage(ANN, EnemyFactory())

    table.act("attack", dice="hit", enemy_dice="claw")
    table.correct("action", success=1, attacks=-1)
    table.play("done")

    assert (table.enemy("e1").wounds, table.wounds) == (2, [0, 0])


def test_the_pool_the_location_and_the_cards_drawn_can_be_changed():
    table = Scenario(
        ItemFactory(id="map"), cards.NemesisFactory(id="boss"), pack={"pool": ("boss",)}, dungeon=named("map")
    )

    table.correct("pool", add="omen", remove="boss")
    table.correct("location", card="deck:crypt")
    table.correct("draw", hero="1", what="dungeon")

    state = table.state
    assert (state.pool + state.borrowed, table.hero(BO).items) == (("omen",), ("map",))
    assert (state.place.card, state.location_discard, state.location_piles) == ("crypt", ("hall",), ())


@pytest.mark.parametrize("result", ["won", "lost"])
def test_a_quest_is_ended_at_once_and_gear_in_hand_is_discarded(result):
    table = Scenario(GearFactory(id="axe"), gear=named("axe"))
    table.perform("treasure 1")

    table.correct("end-quest", result=result)

    assert (table.state.stage, table.state.results[0].won) == (Stage.SETTLEMENT, result == "won")
    assert (table.hero(ANN).claimed, table.state.gear_deck.discard) == ((), ("axe",))
    assert "wounds" not in RULES.corrections(table.state, table.pack)


@pytest.mark.parametrize(
    ("name", "values", "cause"),
    [
        ("wounds", {"hero_0": 13}, "from 0 to 12"),
        ("counters", {"progress": 5}, "from 0 to 4"),
        ("counters", {"leader": "1"}, "defeated hero cannot receive the leader token"),
        ("hero:0", {"tokens_aid": 3}, "from 0 to 2"),
        ("hero:0", {"exhausted": ["rest"]}, "one of: attack, explore, aid"),
        ("hero:0", {"capacity": 1}, "2 gear cards equipped"),
        ("gear", {"card": "box:axe", "to": "0"}, "3 gear cards for a capacity of 2"),
        ("gear", {"card": "box:crown", "to": "1"}, "legendary gear. It can go to Ann or the box"),
        ("gear", {"card": "box:fortune", "to": "discard"}, "never held or discarded"),
        ("dungeon", {"card": "box:omen", "to": "0"}, "holds only items"),
        ("enemy", {"enemy": "e1", "to": "facedown"}, "never turns back"),
        ("enemy", {"enemy": "e1", "to": "0"}, "there already"),
    ],
)
def test_a_correction_to_what_the_rules_forbid_is_refused_with_the_cause(name, values, cause):
    axe = GearFactory(id="axe", type=GearType.WEAPON)
    table = Scenario(axe, GearFactory(id="crown", hero="ann"), cards.FortuneFactory())
    table.wear(ANN, GearFactory(), GearFactory())
    table.engage(ANN, EnemyFactory())
    table.fell(BO)

    with pytest.raises(IllegalEntry, match=cause):
        table.correct(name, **values)


def filled_at_random(form, rng):
    values = {}
    for field in form.fields:
        ids = [option.id for option in field.options]
        if not (field.required and field.value is None) and rng.random() < 0.6:
            continue
        if field.kind == "number":
            values[field.name] = rng.randint(field.least or 0, min(field.most, 20))
        elif field.kind == "choice":
            # What is in play comes first, and is the most likely to upset the steps that are planned.
            values[field.name] = rng.choice(ids[: rng.choice([3, len(ids)])])
        else:
            values[field.name] = rng.sample(ids, rng.randint(0, len(ids))) if ids else rng.random() < 0.5
    return values


def corrected(engine, position, rng, made):
    """None where the rules refuse it. The state that a preview shows must be sound too."""
    state, pack = position.state, engine.pack
    offered = RULES.corrections(state, pack)
    name = rng.choices(list(offered), [0.15 if name == "end-quest" else 1 for name in offered])[0]
    form, preview = offered[name].form(state, pack), Play(state, pack)
    values = filled_at_random(form, rng)
    try:
        offered[name].submit(preview, cleaned(form, values))
    except IllegalEntry:
        return None
    assert RULES.flaw(preview.state, pack) is None, (name, values)
    assert preview.events or not preview.following, "the players could not read what they agree to"
    made[name.partition(":")[0]] += 1
    return engine.correct(position, offered[name], values)


def moved(engine, last, rng):
    decision = rng.choice(last.decisions)
    assert decision.step.prompt(last.position.state, engine.pack)
    if decision.odds:
        return engine.type_in(last.position, decision, engine.luck.outcomes(decision.odds, rng.randrange(999)))
    assert all(decision.label(last.position.state, engine.pack, move).text for move in decision.options)
    return engine.decide(last.position, decision, rng.choice(list(decision.options)))


def play_with_corrections(seed, made):
    rng = Random(seed)
    pack = wild_pack(rng) if seed % 4 else RULES.starter_pack()
    engine = Engine(RULES, pack, SeededLuck(chosen_seed(seed)), table_dice=seed % 2 == 1)
    state, last = RULES.blank, engine.start(Setup("delve" if seed % 7 == 6 else "campaign", 2 + seed % 3))
    for _ in range(20_000):
        for event in last.events:
            assert event.sentence(state, pack)
            list(RULES.annals.counts(event, state, pack))
            state = event.evolve(state)
        assert state == last.position.state
        assert CODEC.events(encode(last.events)) == last.events
        assert CODEC.agenda(encode(last.position.agenda)) == last.position.agenda
        assert RULES.flaw(state, pack) is None
        if not last.decisions:
            break
        if rng.random() < 0.1:
            assert RULES.view(state, pack, None)
        wanted = state.stage is not Stage.SETUP and rng.random() < 0.5
        last = (wanted and corrected(engine, last.position, rng, made)) or moved(engine, last, rng)
    assert RULES.result(state) is not None


def test_a_game_stays_sound_and_comes_to_its_end_whatever_is_corrected_at_whatever_moment():
    made = Counter()

    for seed in range(8):
        play_with_corrections(seed, made)

    assert len(made) == 12
    assert min(made.values()) >= 5
