"""The standard bot, what a search needs of the game, and what holds in every game."""

from random import Random

import pytest

from domain.games.adventure_land.land import XY
from domain.kernel.ai.bot_games import play_out
from domain.kernel.ai.levels import bot_move
from domain.kernel.ruleset import Setup
from tests.domain.games.adventure_land.table import ALL_KEYS, HERB, PACK, RULESET, WEAKEST_SUPER, Scenario, player

VARIANTS = [variant.id for variant in RULESET.variants]


def bot_plays(table, decisions):
    for _ in range(decisions):
        table.play(bot_move("standard", RULESET, PACK, table.state, table.decision, Random(1)))
    return table


def game(variant, levels, seed):
    return list(play_out(RULESET, PACK, Setup(variant, len(levels)), levels, seed))


def winners(variant, levels, seed):
    return RULESET.result(game(variant, levels, seed)[-1].position.state).winners


@pytest.mark.parametrize("variant", ["princess", "powerful-giant", "king"])
def test_it_beats_a_random_player_from_either_seat(variant):
    levels = ("standard", "random")

    assert sum(winners(variant, levels[:: 1 - 2 * (n % 2)], n) == (n % 2,) for n in range(6)) >= 5


def test_it_wins_some_uprisings_and_loses_others():
    assert {winners("uprising", ["standard"] * 3, seed) for seed in range(8)} == {(), (0, 1, 2)}


def test_it_joins_a_friend_to_fight_with_both_their_swords():
    players, creatures = [player([3, 3]), player([3, 3])], {"E4": WEAKEST_SUPER.id}
    table = Scenario(
        "uprising", "A3", "E3+3", players=players, creatures=creatures, deck=("K1",), luck={"dice": "6 6 6"}
    )
    while table.state.ending is None:
        bot_plays(table, 1)

    assert (table.state.fight.seats, table.winners) == ((0, 1), (0, 1))


def test_it_keeps_its_herbs_in_a_hopeless_fight_and_else_spends_the_least_that_wins():
    def herbs_left(figure):
        table = Scenario("princess", f"{figure} A", "B", players=[player(herbs=[2, 3, 4])], creatures={"E4": 12})
        return set(bot_plays(table.move("E3", "E4"), 1).red.herbs)

    assert herbs_left("E3") == set(HERB.values())
    assert herbs_left("E3+8") == {HERB[2], HERB[4]}


def test_it_finds_a_way_round_a_creature_to_the_giant():
    red = player(defeated=[16, 12], keys=ALL_KEYS, has_looked=True)
    table = Scenario("princess", "C1+15", "A", players=[red], creatures={"C6": 14}, hideout="F7")

    assert bot_plays(table, 4).winners == (0,)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_sample_is_a_sound_state_that_looks_the_same_to_its_seat(variant):
    rng, differed = Random(1), False
    for now in game(variant, ["standard"] * 3, 1)[::-5]:
        state, seat = now.position.state, rng.randrange(3)
        known = RULESET.known_to(state, seat)
        sampled = RULESET.sample(known, PACK, seat, rng)
        differed |= sampled != state
        assert (RULESET.flaw(sampled, PACK), RULESET.known_to(sampled, seat)) == (None, known)
    assert differed


@pytest.mark.parametrize("variant", VARIANTS)
def test_in_random_games_every_move_is_straight_ahead_and_passes_no_creature(variant):
    moves = 0
    for seed in range(6):
        state = RULESET.blank
        for now in game(variant, ["random"] * (2 + seed % 3), seed):
            for event in now.events:
                if type(event).__name__ == "Moved":
                    (x, y), (to_x, to_y), moves = XY[event.origin], XY[event.field], moves + 1
                    assert (to_x > x and to_y == y) or (to_x == x and to_y > y)
                    between = {(i, j) for i in range(x, to_x + 1) for j in range(y, to_y + 1)} - {(to_x, to_y)}
                    assert between.isdisjoint(XY[creature.field] for creature in state.creatures)
                state = event.evolve(state)
            assert RULESET.flaw(state, PACK) is None
    assert moves > 100
