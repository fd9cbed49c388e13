"""What the `strong` bot needs of every game, and what it does in each."""

from random import Random

import pytest
from msgspec.structs import replace

from domain.kernel.judging import Judge
from domain.kernel.search import sight_of
from domain.kernel.strong import strong_move
from tests.support.playthrough import every_table

soundly_played = pytest.mark.parametrize("played", [one for one in every_table() if one.level == "standard"], ids=str)


def some_choices(played, count):
    choices = [move for move in played.moves if len(move.decision.options) > 1]
    return Random(played.seed).sample(choices, min(count, len(choices)))


def strong_at(played, position, decision):
    return strong_move(sight_of(played.ruleset, played.pack, played.setup, position, decision), Random(1), 8)


def test_a_sampled_state_is_sound_and_fits_all_that_the_seat_knows(played):
    ruleset, rng = played.ruleset, Random(played.seed)
    for move in some_choices(played, 60):
        seat, position = move.decision.seat, move.before.position
        known = ruleset.known_to(position.state, seat)

        state = ruleset.sample(known, played.pack, seat, rng)

        assert ruleset.flaw(state, played.pack) is None
        assert ruleset.known_to(state, seat) == known
        played.engine.decide(replace(position, state=state), move.decision, move.id)


def test_every_moment_is_judged_and_the_end_for_certain(played):
    ruleset, end = played.ruleset, played.states[-1]
    for state in played.states[:-1:9]:
        chances = Judge(ruleset, played.pack, played.setup, len(ruleset.results(state))).chances(state)
        assert all(0 <= chance <= 1 for chance in chances)

    last = Judge(ruleset, played.pack, played.setup, len(ruleset.results(end)) - 1)
    assert last.chances(end) == [seat in ruleset.result(end).winners for seat in range(played.setup.seats)]


@soundly_played
def test_it_makes_the_same_move_in_two_games_that_differ_only_in_what_it_may_not_know(played):
    for move in some_choices(played, 6):
        position, seat = move.before.position, move.decision.seat
        other = replace(position, state=played.probe.disguise(position.state, played.pack, seat, Random(2)))

        chosen = {strong_at(played, one, move.decision) for one in (position, other)}

        assert len(chosen) == 1
        assert chosen <= set(move.decision.options)
