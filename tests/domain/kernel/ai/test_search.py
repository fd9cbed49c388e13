"""The search and the `strong` bot, on the toy game."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from domain.kernel.ai.bot_games import play_out
from domain.kernel.ai.network import Layer, Network
from domain.kernel.ai.search import OutOfTime, search
from domain.kernel.ai.sight import sight_of
from domain.kernel.ai.strong import strong_move
from domain.kernel.ruleset import Setup
from tests.support.playthrough import Playthrough
from tests.support.toy.ruleset import BAZAAR
from tests.support.toy.steps import Bid

PACK = BAZAAR.starter_pack()
ONE_ROUND = Playthrough(BAZAAR, Setup("short", 2, {"rounds": 1}), "standard")


def sight_before(move, **holding):
    position = move.before.position
    state = position.state.with_trader(move.decision.seat, **holding)
    return sight_of(BAZAAR, PACK, ONE_ROUND.setup, replace(position, state=state), move.decision)


def test_a_model_is_a_logistic_curve_over_its_rectified_units():
    model = Network([Layer([[1.0, -1.0]], [0.0, 0.0]), Layer([[2.0], [100.0]], [-2.0])])

    assert model.chance([1.0]) == 0.5
    assert model.chance([2.0]) == pytest.approx(0.8808, abs=1e-4)


def test_its_chances_are_those_of_the_dice():
    """The prize will make the coins level. Then a rest ties with a rival's 1, and a roll wins or ties 791 in 1,296."""
    sure_of_the_prize = sight_before(ONE_ROUND.moves[0], coins=-5, hand=(max(PACK.cards, key=PACK.cards.get),))

    chances = {one.move: one.chance for one in search(sure_of_the_prize, Random(1), 3000, shown=3)}

    assert list(chances) == ["roll", "rest", "draw"]
    assert list(chances.values()) == pytest.approx([791 / 1296, 11 / 36, 0], abs=0.04)


def test_it_gives_up_when_it_is_late():
    with pytest.raises(OutOfTime):
        search(sight_before(ONE_ROUND.moves[0]), Random(1), 300, is_late=lambda: True)


def test_it_mixes_sealed_bids_that_are_as_good_as_each_other():
    bid = next(move for move in ONE_ROUND.moves if isinstance(move.decision.step, Bid))
    far_ahead = sight_before(bid, coins=100)

    bids = Counter(strong_move(far_ahead, Random(seed), 8) for seed in range(30))

    assert set(bids) == set(bid.decision.options)


def test_a_seed_repeats_a_game_of_strong_bots():
    def game(seed):
        return list(play_out(BAZAAR, PACK, Setup("short", 2), ["strong"] * 2, seed, budget=10))

    assert game(1) == game(1) != game(2)
