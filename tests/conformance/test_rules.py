"""What the kernel needs of every game's rules."""

from collections import Counter
from dataclasses import replace

import msgspec
import pytest

from domain.kernel.chance import SeededLuck, chosen_seed
from domain.kernel.engine import Engine
from domain.kernel.errors import IllegalMove, IllegalSetup
from domain.kernel.event import Outcome
from domain.kernel.ruleset import Setup


def with_a_pile_doubled(struct):
    for name, value in msgspec.structs.asdict(struct).items():
        if isinstance(value, msgspec.Struct):
            yield from (msgspec.structs.replace(struct, **{name: inner}) for inner in with_a_pile_doubled(value))
        elif isinstance(value, tuple) and value and isinstance(value[0], str):
            yield msgspec.structs.replace(struct, **{name: value * 2})


def test_the_game_ends_and_has_a_result_only_then(played):
    *going, result = map(played.ruleset.result, played.states)

    assert played.transitions[-1].decisions == []
    assert set(going) == {None}
    assert set(result.winners) <= set(range(played.setup.seats))
    if played.ruleset.variant(played.setup.variant).cooperative:
        assert len(result.winners) in (0, played.setup.seats)


def test_each_offered_move_is_accepted_and_leads_to_a_decision_or_the_end(played):
    for now in played.transitions:
        for decision in now.decisions:
            assert decision.options
            for move in decision.options:
                after = played.engine.decide(now.position, decision, move)
                assert bool(after.decisions) == (played.ruleset.result(after.position.state) is None), move


def test_a_move_that_is_not_offered_is_refused(played):
    ever_made = sorted({move.id for move in played.moves})
    for number, move in enumerate(played.moves):
        others = {"", "nonsense", f" {move.id}", *ever_made[number % 7 :: 7]} - set(move.decision.options)
        for other in others:
            with pytest.raises(IllegalMove, match="not a legal move"):
                played.engine.decide(move.before.position, move.decision, other)


def test_a_table_with_too_few_or_too_many_seats_is_refused(played):
    fewest, most = played.ruleset.variant(played.setup.variant).seats
    for seats in (fewest - 1, most + 1):
        with pytest.raises(IllegalSetup, match=f"not {seats}"):
            played.engine.start(Setup(played.setup.variant, seats))


def test_pieces_and_cards_are_conserved(played):
    for at, state in enumerate(played.states):
        assert played.ruleset.flaw(state, played.pack) is None, at


def test_the_game_would_notice_a_card_too_many(played):
    state = played.states[len(played.states) // 2]

    assert any(played.ruleset.flaw(doubled, played.pack) for doubled in with_a_pile_doubled(state))


def test_no_state_can_be_changed_in_place(played):
    # Only frozen structs and tuples hash, and two states that hash alike count once.
    assert len(set(played.states)) > 1


def test_the_seed_alone_settles_the_game(played):
    again, other = replace(played), replace(played, seed=played.seed + 1)

    assert again.transitions == played.transitions
    assert other.transitions != played.transitions


def test_every_roll_and_draw_is_recorded_and_can_be_derived_from_the_seed(played):
    luck, counters = SeededLuck(chosen_seed(played.seed)), Counter()
    for transition in played.transitions:
        recorded = [place for place, event in enumerate(transition.events) if isinstance(event, Outcome)]
        assert [fate.event for fate in transition.fates] == recorded
        for fate in transition.fates:
            assert fate.counter == counters[fate.odds.stream]
            assert transition.events[fate.event].outcomes == luck.outcomes(fate.odds, fate.counter)
            counters[fate.odds.stream] += fate.odds.count
    assert counters


def test_typing_in_the_same_rolls_and_draws_gives_the_same_game(played):
    by_seed, unused_luck = played.engine.luck, SeededLuck(b"another seed")
    table = Engine(played.ruleset, played.pack, unused_luck, table_dice=True)

    def type_in_all(now):
        while asked := next((decision for decision in now.decisions if decision.odds), None):
            assert asked.step.prompt(played.ruleset.known_to(now.position.state, asked.seat), played.pack)
            outcomes = by_seed.outcomes(asked.odds, now.position.counters.get(asked.odds.stream, 0))
            now = table.type_in(now.position, asked, outcomes)
        return now

    now = type_in_all(table.start(played.setup))
    for move in played.moves:
        assert now.position == move.before.position
        now = type_in_all(table.decide(now.position, move.decision, move.id))
    assert now.position == played.transitions[-1].position
