"""A replay reads only the events of each move. It must find the same ones as a reading of each whole record."""

import pytest
from sqlalchemy import text, update

from events.store.schema import records
from service.play.table import open_unchecked
from tests.support.calls import export, upload, views
from tests.support.forging import Forgery
from tests.support.rows import execute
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


def read_both_ways(app, game):
    """What the log gives at once, the replay's events, and those of each whole record."""
    with app.app_context():
        table = open_unchecked(game["id"])
        main, log = table.branch("main"), table.journal.log
        whole = [event for one in log.moves(main, 0, main.head) for event in table.codec.events(one.move.events)]
        return log.events(main, 0, main.head), table.replay.events(main, 0, main.head), whole


def test_the_events_are_read_alone_however_an_import_is_spelled(app, guest):
    game = guest.play(guest.start(seed=1, options={"rounds": 2}))
    copies = []
    for respell in (in_another_order, with_long_letters, with_a_decoy):
        respell(file := Forgery(export(guest, game)))
        copies.append(upload(guest, file.sealed()))

    for copy in (game, *copies):
        alone, replayed, whole = read_both_ways(app, copy)
        with app.app_context():
            assert open_unchecked(copy["id"]).codec.events(alone) == replayed == whole
        assert views(guest, copy) == views(guest, game)


@pytest.mark.parametrize("start", [None, 2], ids=["missing", "damaged"])
def test_a_move_is_read_whole_if_the_place_of_its_events_is(app, guest, database_url, start):
    game = guest.play(guest.start(), 4)
    unguard = text("DROP TRIGGER records_never_change" + (" ON records" if database_url else ""))
    execute(app, unguard, update(records).where(records.c.at == 2).values(events_from=start))

    _, replayed, whole = read_both_ways(app, game)

    assert replayed == whole
