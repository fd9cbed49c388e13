"""A game's options, and the decks that a quest sheet calls for."""

from collections import Counter

import pytest

from domain.games.warhammer_quest.content.schema import Open, Recipe
from domain.kernel.chance import SeededLuck, chosen_seed
from domain.kernel.engine import Engine
from domain.kernel.errors import IllegalSetup
from domain.kernel.ruleset import Setup
from tests.domain.games.warhammer_quest.cards import (
    EnemyFactory,
    FortuneFactory,
    GearFactory,
    ItemFactory,
    LocationFactory,
    NemesisFactory,
    QuestFactory,
    named,
    pack_of,
)
from tests.domain.games.warhammer_quest.table import RULES, Scenario

ALL_OPEN = Recipe(open=(Open(),))


def engine_for(pack=None, seed=0):
    return Engine(RULES, pack or pack_of(), SeededLuck(chosen_seed(seed)))


@pytest.mark.parametrize(("heroes", "health"), [(2, 12), (3, 10), (4, 8)])
def test_a_heros_health_depends_on_the_size_of_the_party(heroes, health):
    assert Scenario(heroes=heroes).hero(0).health == health


def test_one_person_alone_plays_two_heroes():
    with pytest.raises(IllegalSetup, match="takes 2 to 4 seats, not 1"):
        engine_for().start(Setup("campaign", 1))


def test_named_heroes_join_first_then_seats_choose_and_the_rest_draw_lots():
    engine = engine_for()
    start = engine.start(Setup("campaign", 3, {"heroes": ["random", "choose", "ann"]}))
    (choice,) = start.decisions
    assert (choice.seat, list(choice.options)) == (1, ["hero:bo", "hero:cy", "hero:di"])

    chosen = engine.decide(start.position, choice, "hero:cy")

    assert [hero.card for hero in chosen.position.state.heroes] in (["bo", "cy", "ann"], ["di", "cy", "ann"])
    assert all(move.startswith("lead:") for move in chosen.decisions[0].options)


def test_the_option_quest_picks_a_delve():
    engine = engine_for(pack_of(delves=("quest-1", "quest-4")))

    assert engine.start(Setup("delve", 2)).position.state.quests == ("quest-1",)
    assert engine.start(Setup("delve", 2, {"quest": "quest-4"})).position.state.quests == ("quest-4",)


@pytest.mark.parametrize(
    ("variant", "options", "message"),
    [
        ("campaign", {"hereos": []}, "“hereos” is unknown or malformed"),
        ("campaign", {"heroes": "ann"}, "“heroes” is unknown or malformed"),
        ("campaign", {"heroes": None}, "“heroes” is unknown or malformed"),
        ("campaign", {"heroes": ["ann", 2]}, "“heroes” is unknown or malformed"),
        ("campaign", {"heroes": ["ann"]}, "one entry for each of the 2 seats"),
        ("campaign", {"heroes": ["ann", "zed"]}, "no hero “zed”. Give ann, bo, cy, di, choose or random"),
        ("campaign", {"heroes": ["ann", "ann"]}, "Only one seat can play Ann"),
        ("campaign", {"leader": 2}, "a seat from 0 to 1"),
        ("campaign", {"leader": -1}, "a seat from 0 to 1"),
        ("campaign", {"leader": "0"}, "“leader” is unknown or malformed"),
        ("campaign", {"leader": True}, "“leader” is unknown or malformed"),
        ("campaign", {"leader": 0.5}, "“leader” is unknown or malformed"),
        ("campaign", {"quest": "quest-2"}, "picks a delve"),
        ("delve", {"quest": "quest-2"}, "no such delve. It has: quest-1"),
        ("delve", {"quest": ""}, "no such delve"),
        ("skirmish", {}, "no such variant"),
    ],
)
def test_bad_options_are_refused_with_their_cause(variant, options, message):
    with pytest.raises(IllegalSetup, match=message):
        engine_for().start(Setup(variant, 2, options))


@pytest.mark.parametrize(("variant", "pack"), [("delve", pack_of(delves=())), ("campaign", pack_of(campaign=()))])
def test_a_variant_that_the_pack_lacks_is_refused(variant, pack):
    with pytest.raises(IllegalSetup, match=f"Scenario has no {variant}"):
        engine_for(pack).start(Setup(variant, 2))


def test_an_enemys_name_brings_its_standard_and_elite_cards():
    family = EnemyFactory(id="rat", copies=2), EnemyFactory(id="big-rat", family="rat", elite=True)

    assert Scenario(*family, EnemyFactory(), enemies=named("rat")).state.enemy_deck.cards == ("big-rat", "rat", "rat")


def test_open_enemies_are_whole_families_of_the_quests_tier():
    cards = [
        EnemyFactory(id=f"{family}{rank}", family=family, tier=tier)
        for family, tier in (("ant", 1), ("bat", 2), ("cat", 2), ("dog", 2))
        for rank in ("", "-elite")
    ]

    table = Scenario(*cards, tier=2, enemies=Recipe(("bat",), (Open(1),)))

    assert table.state.enemy_deck.cards == ("bat", "bat-elite", "cat", "cat-elite")


def marked_and_plain():
    for make, kind in (
        (EnemyFactory, "enemy"),
        (ItemFactory, "item"),
        (GearFactory, "gear"),
        (LocationFactory, "room"),
    ):
        yield make(id=kind)
        yield make(id=f"marked-{kind}", quest_icon=True)
    yield from (NemesisFactory(id="boss"), FortuneFactory(), GearFactory(id="legend", hero="ann"))


def dealt(table):
    state = table.state
    decks = (state.enemy_deck, state.dungeon_deck, state.gear_deck, *state.location_piles)
    return {state.place.card, *(card for deck in decks for card in deck.cards)} - {"hall", "crypt", "omen"}


def test_quest_icon_cards_nemeses_and_legendary_cards_stay_out_of_open_decks():
    table = Scenario(*marked_and_plain(), enemies=ALL_OPEN, dungeon=ALL_OPEN, gear=ALL_OPEN, locations=(ALL_OPEN,))

    assert dealt(table) == {"enemy", "item", "gear", "room"}


def test_quest_icon_cards_go_into_a_deck_that_names_them():
    table = Scenario(
        *marked_and_plain(),
        enemies=named("marked-enemy", "boss"),
        dungeon=named("marked-item"),
        gear=named("marked-gear"),
        locations=(named("marked-room"),),
    )

    assert dealt(table) == {"marked-enemy", "boss", "marked-item", "marked-gear", "marked-room"}


def test_an_open_family_comes_without_its_quest_icon_cards():
    family = EnemyFactory(id="rat"), EnemyFactory(id="rat-king", family="rat", quest_icon=True)

    assert Scenario(*family, enemies=ALL_OPEN).state.enemy_deck.cards == ("rat",)


def journey(*piles, rooms, seed):
    """The locations of one quest, in the order in which they are revealed."""
    plain = [LocationFactory(id=name, quest_icon=True) for name in ("hall", "crypt")]
    cards = [LocationFactory(id=name, tier=tier) for name, tier in rooms.items()]
    quest = QuestFactory(id="quest-1", locations=piles, abilities="activation: progress 9")
    engine = engine_for(pack_of(*plain, *cards, quest), seed)
    last = engine.start(Setup("campaign", 2, {"heroes": ["ann", "bo"], "leader": 0}))
    visited = [last.position.state.place.card]
    while last.position.state.location_piles:
        (decision,) = last.decisions
        travels = "travel" in decision.options
        last = engine.decide(last.position, decision, "travel" if travels else "action:rest")
        visited += [last.position.state.place.card] * travels
    return visited


@pytest.mark.parametrize("rest", [None, 2, 4])
@pytest.mark.parametrize("seed", range(4))
def test_location_piles_keep_their_order_when_a_lower_one_takes_all_that_is_left(rest, seed):
    rooms = dict.fromkeys("abcd", 0)

    visited = journey(Recipe(open=(Open(2),)), named("crypt"), Recipe(open=(Open(rest),)), rooms=rooms, seed=seed)

    assert visited[2] == "crypt"
    assert Counter(visited) == Counter([*rooms, "crypt"])


@pytest.mark.parametrize("seed", range(6))
def test_a_pile_of_one_tier_keeps_its_place_above_a_pile_of_any_tier(seed):
    rooms = {"a": 1, "b": 1, "x": 2, "y": 2, "z": 2}

    visited = journey(Recipe(open=(Open(1, 1),)), Recipe(open=(Open(None, 0),)), rooms=rooms, seed=seed)

    assert visited[0] in "ab"
    assert sorted(visited) == sorted(rooms)
