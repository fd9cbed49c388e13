"""A replay cuts the events out of the records' text. It must find the same ones as a reading of each whole record."""

import json

import pytest

from domain.games import RULESETS
from events.codec import UNCUT, codec_of, cut_events
from service.table import open_unchecked
from tests.rewinding.calls import export, upload, views
from tests.rewinding.forging import Forgery

SPELLINGS = {
    "as written": lambda body: body,
    "spaced": lambda body: json.dumps(json.loads(body)),
    "sorted": lambda body: json.dumps(json.loads(body), separators=(",", ":"), sort_keys=True),
    "with the marks in a label": lambda body: body.replace('"label":"', r'"label":"],\"agenda\":,\"events\":[', 1),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_events_are_found_however_some_records_are_spelled(app, guest, spelling):
    game, codec = guest.play(guest.start(), 8), codec_of(RULESETS["bazaar"])
    with app.app_context():
        table = open_unchecked(game["id"])
        bodies = table.journal.log.bodies(table.branch("main"), 0, 8)
    respelled = [SPELLINGS[spelling](body) if at % 2 else body for at, body in enumerate(bodies)]

    assert UNCUT not in map(cut_events, bodies)
    assert (respelled == bodies) == (spelling == "as written")
    assert codec.events_of(respelled) == [event for body in bodies for event in codec.events_in(body)]


@pytest.mark.parametrize("last", ["type", "events", "agenda", "waiting"])
def test_an_import_may_order_a_moves_fields_otherwise(guest, last):
    game = guest.play(guest.start(seed=1))
    file = Forgery(export(guest, game))
    for record in file.records:
        record["entry"] = dict(sorted(record["entry"].items(), key=lambda field: field[0] == last))

    assert views(guest, upload(guest, file.sealed())) == views(guest, game)


def test_an_import_cannot_hide_other_events_in_a_move(guest):
    file = Forgery(export(guest, guest.play(guest.start(seed=1))))
    file.records[2] = {"more": {"first": 0, "events": file.entry(3)["events"], "agenda": 0}} | file.records[2]

    assert upload(guest, file.sealed(), 422)["message"].startswith("Line 6: ")


def test_an_import_cannot_end_a_moves_events_early(guest):
    file = Forgery(export(guest, guest.play(guest.start(seed=1))))
    file.entry(2)["events"][0] |= {"more": [], "agenda": 0}

    assert upload(guest, file.sealed(), 422)["message"].startswith("Line 6: ")
