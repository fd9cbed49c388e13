"""What the `strong` bot needs of every game, and what it does in each."""

import json
from itertools import count, takewhile
from random import Random

import pytest
from msgspec.structs import replace

from domain.games import RULESETS
from domain.kernel.ai.sight import sight_of
from domain.kernel.ai.strong import strong_move
from domain.kernel.ai.win_chance import Judge, figures_of, models_file
from domain.kernel.chance import QuickLuck
from domain.kernel.engine import Engine
from tests.support.playthrough import FIRST_TABLES, Playthrough, every_table

soundly_played = pytest.mark.parametrize("played", [one for one in every_table() if one.level == "standard"], ids=str)


def some_choices(played, count):
    choices = [move for move in played.moves if len(move.decision.options) > 1]
    return Random(played.seed).sample(choices, min(count, len(choices)))


def strong_at(played, position, decision, budget=8):
    return strong_move(sight_of(played.ruleset, played.pack, played.setup, position, decision), Random(1), budget)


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


@pytest.mark.parametrize("played", [one for one in every_table() if one.ruleset.id in RULESETS], ids=str)
def test_each_variant_has_a_model_of_its_figures_and_they_are_small(played):
    first_layer, *_ = json.loads(models_file(played.ruleset).read_bytes())[played.setup.variant]
    for state in played.states[:-1:5]:
        figures = figures_of(played.ruleset, played.pack, played.setup, state, played.setup.seats - 1)

        assert len(figures) == len(first_layer["weights"])
        assert max(map(abs, figures)) <= 5


def share_won_at_once(played, before, decision, move, tries=40):
    ruleset, rng, settled = played.ruleset, Random(3), len(played.ruleset.results(before.state))
    engine, known = Engine(ruleset, played.pack, QuickLuck(rng)), ruleset.known_to(before.state, decision.seat)
    dealt = (replace(before, state=ruleset.sample(known, played.pack, decision.seat, rng)) for _ in range(tries))
    ends = (ruleset.results(engine.decide(one, decision, move).position.state)[settled:] for one in dealt)
    return sum(bool(results) and decision.seat in results[0].winners for results in ends) / tries


def a_win_in_one(table):
    """A game, a move at which only some options win at once, and those: for certain, unless dice always decide."""
    found = []
    for seed in takewhile(lambda seed: seed < (6 if found else 200), count()):
        played = Playthrough(table.ruleset, table.setup, "standard", seed)
        for move in played.moves:
            before, after = move.before.position, move.after.position
            if len(played.ruleset.results(after.state)) > len(played.ruleset.results(before.state)):
                shares = {one: share_won_at_once(played, before, move.decision, one) for one in move.decision.options}
                if (best := max(shares.values())) and min(shares.values()) < (1 if best == 1 else best / 2):
                    found.append((best, played, move, {one for one, share in shares.items() if share == best}))
                    if best == 1:
                        return found[-1][1:]
    return max(found, key=lambda one: one[0])[1:]


@pytest.mark.parametrize("table", FIRST_TABLES, ids=str)
def test_it_finds_a_win_in_one_move_that_the_heuristics_rank_last(table, monkeypatch):
    played, move, winning = a_win_in_one(table)
    monkeypatch.setattr(played.ruleset, "merits", lambda seen: {one: -(one in winning) for one in seen.options})

    assert strong_at(played, move.before.position, move.decision, 60) in winning


@soundly_played
def test_it_makes_the_same_move_in_two_games_that_differ_only_in_what_it_may_not_know(played):
    for move in some_choices(played, 6):
        position, seat = move.before.position, move.decision.seat
        other = replace(position, state=played.probe.disguise(position.state, played.pack, seat, Random(2)))

        chosen = {strong_at(played, one, move.decision) for one in (position, other)}

        assert len(chosen) == 1
        assert chosen <= set(move.decision.options)
