"""What a bot is given, and whole games between bots."""

from random import Random

from domain.kernel.ai.bot_games import play_out
from domain.kernel.ai.levels import bot_move
from domain.kernel.ruleset import Setup
from tests.support.toy.ruleset import BAZAAR, Bazaar
from tests.support.toy.state import DiceRolled

PACK = BAZAAR.starter_pack()


def game(levels, seed=0):
    return list(play_out(BAZAAR, PACK, Setup("long", len(levels)), levels, seed))


def test_a_bot_is_given_its_own_hand_and_neither_the_others_nor_the_deck():
    given = []

    class Watched(Bazaar):
        def standard_move(self, seen, rng):
            given.append(seen.known)
            return "rest"

    start = game(["random", "random"])[0]
    bot_move("standard", Watched(), PACK, start.position.state, start.decisions[0], Random(0))

    (known,) = given
    assert known.traders[0] == start.position.state.traders[0]
    assert {*known.traders[1].hand, *known.deck} == {None}


def test_a_random_bot_tries_every_move():
    start, rng = game(["random", "random"])[0], Random(0)

    tried = {bot_move("random", BAZAAR, PACK, start.position.state, start.decisions[0], rng) for _ in range(50)}

    assert tried == {"rest", "roll", "draw"}


def test_each_seat_plays_at_its_own_level():
    rollers = [
        event.seat for move in game(["random", "standard"]) for event in move.events if type(event) is DiceRolled
    ]

    assert rollers.count(0) < rollers.count(1) == 20


def test_a_seed_always_gives_the_same_game():
    levels = ["random"] * 3

    assert game(levels, 5) == game(levels, 5) != game(levels, 6)
