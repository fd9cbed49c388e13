"""What is stored of a game is enough to open it, and to play on, at every moment."""

import pytest
from msgspec import Raw
from sqlalchemy import delete

from domain.kernel.event import fold
from domain.kernel.position import Position
from events.codec import codec_of, encode
from events.store.schema import snapshots
from service.adapters.database import db
from service.play.table import open_unchecked
from tests.support.playthrough import every_ruleset, every_table
from tests.support.storing import store


def test_the_fold_of_the_encoded_events_is_the_live_state_after_every_move(played):
    codec, state = codec_of(played.ruleset), played.ruleset.blank
    for live in played.transitions:
        events = codec.events(Raw(encode(live.events)))
        state = fold(state, events)
        assert events == live.events
        assert state == live.position.state


def test_neither_a_fold_nor_an_event_changes_the_state_that_it_is_given(played):
    for before, live in zip(played.states, played.transitions[1:], strict=False):
        states = [before]
        stored = [encode(before)]
        for event in live.events:
            states.append(event.evolve(states[-1]))
            stored.append(encode(states[-1]))
        fold(before, live.events)
        assert list(map(encode, states)) == stored


def test_a_position_that_was_encoded_offers_the_same_decisions(played):
    codec = codec_of(played.ruleset)
    for live in played.transitions:
        state, agenda = codec.state(encode(live.position.state)), codec.agenda(Raw(encode(live.position.agenda)))
        position = Position(state, agenda, live.position.counters)
        assert position == live.position
        assert played.engine.decisions(position) == live.decisions


@pytest.mark.parametrize("ruleset", every_ruleset(), ids=lambda ruleset: ruleset.id)
def test_the_starter_pack_is_the_same_after_it_is_stored(ruleset):
    assert codec_of(ruleset).pack(encode(ruleset.starter_pack())) == ruleset.starter_pack()


@pytest.mark.parametrize("played", [table for table in every_table() if table.level == "standard"], ids=str)
def test_the_log_gives_the_live_game_after_every_move_with_snapshots_and_without(played, app, toy):
    moments = range(len(played.transitions))
    with app.app_context():
        table = open_unchecked(store(played))
        main, replay = table.branch("main"), table.replay
        assert main.head == moments[-1]
        for at in moments:
            assert replay.position(main, at) == played.transitions[at].position

        assert db.session.execute(delete(snapshots)).rowcount
        state = played.ruleset.blank
        for at in moments:
            state = fold(state, replay.events(main, at, at))
            assert state == played.states[at]
        for at in moments[:: -(len(moments) // 8)]:
            assert replay.position(main, at) == played.transitions[at].position
