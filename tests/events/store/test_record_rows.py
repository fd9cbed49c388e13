"""The log is one chain of hashes, and the database itself refuses to change it."""

import json
from hashlib import sha256

import pytest
from sqlalchemy import delete, insert, text, update
from sqlalchemy.exc import DBAPIError

from events.store import record_rows
from events.store.schema import packs, records, tombstones
from service.adapters.database import connection
from tests.support.api import ME, OPEN
from tests.support.rows import execute, rows
from tests.support.site import on_both_databases, on_postgresql


@on_both_databases
def test_each_hash_covers_the_one_before_a_salt_and_the_stored_bytes(app, guest, friend):
    game = guest.start(ME, OPEN, title="Kraków 🎲")
    friend.join(game)
    guest.move(game)

    stored, previous = rows(app, records), ""
    assert [row.kind for row in stored] == ["GameCreated", "MoveMade", "SeatChanged", "MoveMade"]
    assert len({row.salt for row in stored}) == 4
    for no, row in enumerate(stored):
        assert (row.no, row.hash) == (no, sha256((previous + row.salt + row.body).encode()).hexdigest())
        previous = row.hash
    assert [move["hash"] for move in guest.history(game)] == [stored[1].hash, stored[3].hash]


@on_both_databases
def test_each_move_names_its_parent(app, guest):
    guest.play(guest.start(), 3)

    moves = [json.loads(row.body)["entry"] for row in rows(app, records)[1:]]
    assert [(move["at"], move["parent"]) for move in moves] == [(0, None), (1, 1), (2, 2), (3, 3)]


@on_both_databases
def test_the_seed_is_committed_to_at_the_start_and_is_in_no_record_until_the_end(app, guest):
    guest.play(guest.start())

    created, *played, opened = rows(app, records)
    seed = json.loads(opened.body)["entry"]["value"]
    assert json.loads(created.body)["entry"]["commitment"] == sha256(bytes.fromhex(seed)).hexdigest()
    assert not any(seed in row.body for row in (created, *played))


def test_the_log_holds_players_ids_and_not_their_names(app, guest, friend):
    friend.join(guest.start(ME, OPEN))

    written = "".join(row.body for row in rows(app, records))
    assert friend.id in written
    assert friend.name not in written


@on_both_databases
def test_the_database_refuses_to_change_or_remove_a_record_or_a_pack(app, guest):
    guest.play(guest.start(), 2)
    before = rows(app, records), rows(app, packs)

    for statement in (update(records).values(body=""), delete(records), update(packs).values(body=""), delete(packs)):
        with pytest.raises(DBAPIError, match="append-only"):
            execute(app, statement)

    assert (rows(app, records), rows(app, packs)) == before


@on_postgresql
def test_postgresql_refuses_to_truncate_the_log(app):
    with pytest.raises(DBAPIError, match="append-only"):
        execute(app, text("TRUNCATE records"))


@on_both_databases
def test_a_tombstone_lets_its_own_game_be_deleted_and_no_other(app, guest):
    purged, kept = guest.start()["id"], guest.start()["id"]

    execute(app, insert(tombstones).values(game=purged, purged=0), delete(records).where(records.c.game == purged))

    assert {row.game for row in rows(app, records)} == {kept}
    with pytest.raises(DBAPIError, match="append-only"):
        execute(app, delete(records))


@on_both_databases
def test_a_log_longer_than_a_page_is_read_whole(app, guest, monkeypatch):
    game = guest.play(guest.start(), 7)
    history = guest.history(game)

    for page in (1, 3, 4):
        monkeypatch.setattr(record_rows, "_PAGE", page)
        assert (guest.look(game), guest.history(game)) == (game, history)
        with app.app_context():
            assert [record.no for record, _ in record_rows.Log(connection(), game["id"]).records()] == list(range(9))


def test_games_with_the_same_pack_store_it_once(app, guest):
    guest.start()
    guest.start()

    (pack,) = rows(app, packs)
    assert pack.hash == sha256(pack.body.encode()).hexdigest()
