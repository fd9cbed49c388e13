"""The audit: the chain, the rewinds and the dice."""

from collections import Counter
from hashlib import sha256

import pytest
from sqlalchemy import delete, text, update

from domain.kernel.chance import SeededLuck
from events.store.schema import records
from service.adapters.database import db
from tests.support.calls import fork, moves, promote, read, redo, roll_through, undo
from tests.support.rows import execute


@pytest.fixture
def unguarded(app):
    """The log as somebody with the database file in hand has it."""
    with app.app_context():
        triggers = db.session.scalars(text("SELECT name FROM sqlite_master WHERE type = 'trigger'")).all()
    execute(app, *(text(f"DROP TRIGGER {name}") for name in triggers))
    return app


def test_the_seed_opens_at_the_end_and_every_outcome_is_derived_again(guest):
    game = guest.move(guest.start(), "roll")
    live = read(guest, game, "audit")

    guest.play(game)

    ended = read(guest, game, "audit")
    assert (live["ok"], live["moves"], live["seed"]) == (True, 1, None)
    assert live["luck"] == {"derived": 0, "sealed": 3, "typed": 0}
    assert (ended["ok"], ended["moves"]) == (True, 12)
    assert ended["luck"] == {"derived": 7, "sealed": 0, "typed": 0}
    assert sha256(bytes.fromhex(ended["seed"])).hexdigest() == ended["commitment"] == live["commitment"]


def test_each_face_stands_beside_its_expected_share_and_undone_rolls_do_not_count(guest, solo):
    came = Counter(roll_through(guest, solo, 5))
    undo(guest, guest.move(solo, "roll"))

    (die,) = read(guest, solo, "audit")["dice"]

    assert (die["name"], die["rolls"]) == ("dice", 20)
    assert die["faces"] == [
        {"face": face, "count": came[face], "share": came[face] / 20, "expected": 1 / 6} for face in "123456"
    ]


def test_every_rewind_is_listed_and_those_that_went_back_past_something_seen_are_marked(guest, solo):
    moves(guest, solo, "roll", "rest")
    redo(guest, undo(guest, solo))
    fork(guest, solo, "blind", 1)
    promote(guest, fork(guest, solo, "wise", 0, luck="fresh"))

    rewinds = read(guest, solo, "audit")["rewinds"]

    assert [(one["kind"], one["before"], one["to"], one["seen"], one["luck"]) for one in rewinds] == [
        ("undo", 2, 1, False, None),
        ("redo", 1, 2, False, None),
        ("branch", 2, 1, False, "same"),
        ("branch", 2, 0, True, "fresh"),
        ("promotion", 2, 0, True, None),
    ]


def test_a_server_that_loaded_the_dice_is_found_out_when_the_seed_opens(guest, monkeypatch):
    game = guest.start(seed=1)
    with monkeypatch.context() as cheating:
        cheating.setattr(SeededLuck, "outcomes", lambda self, odds, counter: ("6", "6"))
        guest.move(game, "roll")
    assert read(guest, game, "audit")["ok"]

    audit = read(guest, guest.play(game), "audit")

    assert not audit["ok"]
    assert "Record 2: the dice do not follow the seed" in audit["faults"][0]


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        (update(records).where(records.c.no == 2).values(body=text("replace(body, 'Rest', 'Nap')")), "Record 2 "),
        (update(records).where(records.c.no == 0).values(salt="0" * 32), "Record 0 "),
        (delete(records).where(records.c.no == 2), "Record 2 "),
        (delete(records).where(records.c.no == 4), "does not end with"),
    ],
)
def test_a_record_that_was_changed_or_removed_in_the_database_fails_the_audit(unguarded, guest, solo, tampering, fault):
    guest.play(solo, 3)

    execute(unguarded, tampering)

    audit = read(guest, solo, "audit")
    assert not audit["ok"]
    assert fault in audit["faults"][0]
