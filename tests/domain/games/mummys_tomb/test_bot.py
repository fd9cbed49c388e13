"""The standard bot, and what a search needs of the game."""

from random import Random
from statistics import median

import pytest

from domain.kernel.ai.bot_games import play_out
from domain.kernel.ai.levels import bot_move
from domain.kernel.ruleset import Setup
from tests.domain.games.mummys_tomb.table import PACK, TOMB, Scenario, explorer, facing


def states(levels, seed):
    setup = Setup("race" if len(levels) > 1 else "solo", len(levels))
    return [now.position.state for now in play_out(TOMB, PACK, setup, levels, seed)]


def choice(table):
    return bot_move("standard", TOMB, PACK, table.state, table.now.decisions[0], Random(1))


def test_it_beats_a_random_bot_from_either_seat():
    wins = [states(["standard", "random"][:: 1 - 2 * (n % 2)], n)[-1].winners == (n % 2,) for n in range(20)]

    assert sum(wins) >= 16


def test_a_race_of_two_takes_under_60_rounds_in_the_median():
    assert median(states(["standard"] * 2, seed)[-1].round for seed in range(15)) < 60


def test_it_takes_its_key_to_a_key_space_and_pushes_a_rival_off_one():
    table = Scenario(explorer("3d3", "east", "south", "key-of-osiris"), explorer("1g7", "stairs")).turn()

    assert choice(table) == "move:east:3e3"
    assert choice(table.play("move:east:3e3")) == "move:stairs:2e3"


def test_it_does_not_fight_on_its_last_life():
    assert choice(facing("horus", lives=1)) != "attack"


def test_it_bids_when_the_mummy_can_strike_and_saves_its_leaves_when_not():
    def bid(mummy):
        return choice(Scenario(explorer("1a1", leaves=4), explorer("3c3", lives=1), mummy=mummy).round())

    assert bid("1g7") == "bid:0"
    assert bid("3d3") in ("bid:2", "bid:3", "bid:4")


@pytest.mark.parametrize("seats", [1, 2, 4])
def test_a_sampled_state_is_sound_and_fits_what_the_seat_knows(seats):
    rng = Random(seats)
    for state in states(["standard"] * seats, seats)[::7]:
        known = TOMB.known_to(state, 0)
        sampled = TOMB.sample(known, PACK, 0, rng)

        assert TOMB.flaw(sampled, PACK) is None
        assert TOMB.known_to(sampled, 0) == known
        assert [abs(figure) <= 2 for figure in TOMB.outlook(sampled, PACK, 0)] == [True] * 23
