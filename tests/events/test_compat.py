"""What release 0.2 offered for its second ways to read and write still does what it did."""

from events.log import Row
from events.plain_moves import commit_plain_move
from events.projections import moved_columns, read_game_and_main
from service.playing import Answer, answer_decision
from service.table import open_table

from service import database
from tests.support.api import first_move


def test_a_plain_move_is_committed_at_once_and_its_events_are_read_as_one_list(app, guest):
    game = guest.play(guest.start(), 2)
    with app.app_context():
        table, move = open_table(game["id"], guest.id), first_move(game)
        main, _ = answer_decision(table, table.branch("main"), Answer(move["decision"], move["move"]))
        (row,) = table.journal._rows
        start, length = row.events_place()

        assert isinstance(row, Row)
        assert b"[%b]" % row.link.body.encode()[start - 1 :][:length] == bytes(row.record.entry.events)
        assert [commit_plain_move(database.connection(), table.game, row, 3) for _ in range(2)] == [True, False]
        assert table.codec.events(table.journal.log.events(main, 0, 3)) == table.replay.events(main, 0, 3)
        assert read_game_and_main(database.connection(), game["id"]) == (table.game, main)
        assert moved_columns(table.game)[:3] == (table.game.last, "playing", guest.id)

    assert guest.look(game)["head"] == 3
