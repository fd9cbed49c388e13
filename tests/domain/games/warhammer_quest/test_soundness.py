"""No card vanishes or doubles in random play, and a table that no game could reach is found out."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from domain.games.warhammer_quest.decks import Deck, Lot
from domain.games.warhammer_quest.events.campaign import QuestBegan
from domain.games.warhammer_quest.events.cards import CardsShuffledIn, FortuneReturned
from domain.games.warhammer_quest.events.enemies import EnemyDefeated, EnemySummoned
from domain.games.warhammer_quest.events.rounds import LocationRevealed
from domain.games.warhammer_quest.state import Enemy, Gear, Stage
from domain.kernel.chance import SeededLuck, chosen_seed
from domain.kernel.engine import Engine
from domain.kernel.ruleset import Setup
from tests.domain.games.warhammer_quest import cards
from tests.domain.games.warhammer_quest.table import ANN, RULES, Scenario
from tests.domain.games.warhammer_quest.wild import wild_pack


def census(state, pack):
    """How many cards of each deck are on the table, counted without the code that guards the pack's limits."""
    heroes = state.heroes
    held = [card for hero in heroes for card in (*hero.claimed, *(gear.card for gear in hero.gear))]
    out_of_the_deck = [enemy for enemy in state.enemies if enemy.card or enemy.could_be]
    return {
        "enemy": len(state.enemy_deck.cards + state.enemy_deck.discard) + len(out_of_the_deck),
        "location": sum(pile.size for pile in state.location_piles) + len(state.location_discard) + 1,
        "dungeon": state.dungeon_deck.size + len(state.dungeon_deck.discard) + sum(len(h.items) for h in heroes),
        "gear": state.gear_deck.size + len(state.gear_deck.discard) + sum(not pack.gear_card[c].hero for c in held),
    }


def expected_change(event, before):
    match event:
        case CardsShuffledIn():
            deck = getattr(before, f"{event.deck}_deck")
            return {event.deck: range(0 if deck.lots else len(event.cards), len(event.cards) + 1)}
        case EnemySummoned(taken_from="box"):
            return {"enemy": [1]}
        case EnemyDefeated(nemesis=True):
            return {"enemy": [-1]}
        case FortuneReturned():
            return {"gear": [-1]}
    return {}


@pytest.mark.parametrize("seed", range(10))
def test_within_a_quest_no_card_vanishes_or_doubles(seed):
    rng = Random(seed)
    pack = wild_pack(rng) if seed % 9 else RULES.starter_pack()
    engine = Engine(RULES, pack, SeededLuck(chosen_seed(seed)))
    last = engine.start(Setup("delve" if seed % 5 == 4 else "campaign", 2 + seed % 3))
    state, counted, checks = RULES.blank, None, Counter()
    while True:
        for event in last.events:
            before, state = state, event.evolve(state)
            if isinstance(event, QuestBegan) or state.stage is not Stage.QUEST:
                counted = None
            elif counted is not None:
                then, counted, change = counted, census(state, pack), expected_change(event, before)
                assert all(counted[deck] - then[deck] in change.get(deck, [0]) for deck in then), (event, then, counted)
                checks[state.quest] += 1
            elif isinstance(event, LocationRevealed):
                counted = census(state, pack)
        assert RULES.flaw(state, pack) is None
        if not last.decisions:
            break
        decision = rng.choice(last.decisions)
        last = engine.decide(last.position, decision, rng.choice(list(decision.options)))

    assert RULES.result(state) is not None
    assert set(checks) == set(state.quests)


def with_ann(**fields):
    return lambda state: replace(state, heroes=(replace(state.heroes[ANN], **fields), *state.heroes[1:]))


def with_table(**fields):
    return lambda state: replace(state, **fields)


@pytest.mark.parametrize(
    ("forge", "flaw"),
    [
        (with_ann(wounds=12), "Ann has 12 wounds and 12 health"),
        (with_ann(items=("sword",)), "no dungeon card “sword”"),
        (with_ann(gear=(Gear("ring"),) * 2), "more gear than they can equip"),
        (with_ann(gear=(Gear("ring"),) * 3, capacity=3), "more copies of Ring"),
        (with_ann(capacity=5), "a gear capacity of 5"),
        (with_table(peril=10), "off its track"),
        (with_table(leader=2), "a seat that does not exist"),
        (with_table(enemies=(Enemy("e1", None),)), "more enemies lie face down"),
        (with_table(enemies=(Enemy("e1", "rat", wounds=5),)), "in play with 5 wounds"),
        (with_table(enemies=(Enemy("e1", "rat"),) * 2), "the same id"),
        (with_table(gear_deck=Deck(lots=(Lot((), 1),))), "more open cards than there are"),
    ],
)
def test_a_table_that_no_game_could_reach_is_found_out(forge, flaw):
    table = Scenario(cards.GearFactory(id="ring", copies=2), cards.EnemyFactory(id="rat", copies=2))

    assert flaw in RULES.flaw(forge(table.state), table.pack)
