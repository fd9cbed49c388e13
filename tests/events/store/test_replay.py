"""A replay goes by the hashed records alone, however they are spelled."""

import pytest
from sqlalchemy import text, update

from events.store.schema import records
from service.play.table import open_unchecked
from tests.support.calls import export, upload, views
from tests.support.forging import Forgery
from tests.support.rows import execute, rows
from tests.support.site import on_both_databases

pytestmark = on_both_databases


def in_another_order(file):
    for number, record in enumerate(file.records):
        last = ("type", "events", "agenda", "waiting")[number % 4]
        record["entry"] = dict(sorted(record["entry"].items(), key=lambda field: field[0] == last))


def with_long_letters(file):
    file.entry(2)["label"] = 'Zoë’s 🎲 ,"events":[],"agenda":'


def with_a_decoy(file):
    file.records[2] = {"more": {"first": 0, "events": file.entry(3)["events"], "agenda": 0}} | file.records[2]


@pytest.mark.parametrize("respell", [in_another_order, with_long_letters, with_a_decoy])
def test_every_moment_is_the_same_however_an_import_is_spelled(guest, respell):
    game = guest.play(guest.start(seed=1, options={"rounds": 2}))
    respell(file := Forgery(export(guest, game)))

    assert views(guest, upload(guest, file.sealed())) == views(guest, game)


def test_the_offsets_that_an_old_release_left_beside_a_move_decide_nothing(app, guest, database_url):
    game = guest.play(guest.start(), 4)
    before = views(guest, game), guest.history(game, after=2), states(app, game)
    assert {(row.events_from, row.events_length) for row in rows(app, records)} == {(None, None)}
    unguard = text("DROP TRIGGER records_never_change" + (" ON records" if database_url else ""))

    execute(app, unguard, update(records).values(events_from=1, events_length=0))

    assert (views(guest, game), guest.history(game, after=2), states(app, game)) == before


def states(app, game):
    with app.app_context():
        table = open_unchecked(game["id"])
        return [table.replay.state(table.branch("main"), at) for at in range(game["head"] + 1)]
