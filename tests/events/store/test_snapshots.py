"""Snapshots are a cache: a sound one spares work, and any other costs time alone."""

import pytest
from sqlalchemy import delete, select, update

from events.codec import codec_of
from events.store.record_rows import Log
from events.store.schema import snapshots
from events.store.snapshots import EVERY
from tests.support.rows import execute, rows
from tests.support.site import on_both_databases
from tests.support.toy.ruleset import Bazaar
from tests.support.toy.state import Market

MOMENTS = (0, 1, EVERY - 1, EVERY, EVERY + 1, 2 * EVERY, 2 * EVERY + 3)

_oldest = snapshots.alias()
_OF_THE_SET_UP = {
    name: select(_oldest.c[name]).where(_oldest.c.at == 0).scalar_subquery() for name in ("state", "checksum")
}
HARM = {
    "missing": delete(snapshots),
    "newest missing": delete(snapshots).where(snapshots.c.at == 2 * EVERY),
    "cut short": update(snapshots).values(state=b'{"round'),
    "well formed but wrong": update(snapshots).values(state=b'{"round":99}'),
    "of another moment": update(snapshots).values(_OF_THE_SET_UP),
}


@pytest.fixture
def game(guest):
    return guest.play(guest.start(variant="long", seed=1), MOMENTS[-1])


@on_both_databases
@pytest.mark.parametrize("harm", HARM)
def test_every_moment_is_the_same_and_play_goes_on_when_snapshots_are(app, guest, game, harm):
    before, sound = [guest.look(game, at=at) for at in MOMENTS], rows(app, snapshots)

    execute(app, HARM[harm])

    assert rows(app, snapshots) != sound
    assert [guest.look(game, at=at) for at in MOMENTS] == before
    assert guest.play(game, EVERY)["head"] == MOMENTS[-1] + EVERY


@pytest.fixture
def moves_read(monkeypatch):
    counts, bodies = [], Log.bodies

    def counted(*arguments):
        counts.append(len(found := bodies(*arguments)))
        return found

    monkeypatch.setattr(Log, "bodies", counted)
    return counts


def test_a_moment_is_folded_from_the_snapshot_before_it(guest, game, moves_read):
    guest.look(game, at=2 * EVERY + 3)

    assert moves_read == [3]


def test_a_snapshot_of_another_version_of_the_state_is_passed_over(app, guest, game, moves_read):
    execute(app, update(snapshots).values(version="0-old"))

    assert guest.look(game) == game
    assert moves_read == [game["head"] + 1]


def test_the_version_changes_with_the_states_shape_and_when_the_ruleset_says_so():
    class WiderMarket(Market, frozen=True):
        stalls: int = 0

    class Wider(Bazaar):
        blank = WiderMarket()

    class Reinterpreted(Bazaar):
        state_version = 2

    same, *versions = (codec_of(kind()).state_version for kind in (Bazaar, Bazaar, Wider, Reinterpreted))

    assert same == versions[0]
    assert len(set(versions)) == 3
