"""`questlog rebuild` and `questlog migrate`."""

from functools import partial
from threading import Event

from sqlalchemy.schema import DropTable

from events.store.schema import PROJECTIONS, records
from tests.support.api import body
from tests.support.racing import at_once
from tests.support.rows import execute, rows
from tests.support.site import on_both_databases


@on_both_databases
def test_games_come_back_from_the_log_alone(app, guest, run):
    games = [guest.play(guest.start()), guest.play(guest.start(variant="long"), 25)]
    listed = guest.items("/games")
    execute(app, *map(DropTable, PROJECTIONS))

    done = run("rebuild")

    assert (done.exit_code, done.stdout) == (0, f"Rebuilt 2 game(s) from {len(rows(app, records))} records.\n")
    assert [guest.look(game) for game in games] == games
    assert guest.items("/games") == listed


def test_an_empty_site_rebuilds_to_nothing(run):
    assert run("rebuild").stdout == "Rebuilt 0 game(s) from 0 records.\n"


@on_both_databases
def test_two_processes_may_set_up_a_new_site_at_the_same_instant(questlog):
    both = at_once(lambda: questlog("migrate"), lambda: questlog("migrate"))

    assert [(done.returncode, done.stderr) for done in both] == [(0, "")] * 2


@on_both_databases
def test_moves_go_on_during_a_rebuild_and_none_is_lost(app, guest, run):
    games, rebuilt = [guest.play(guest.start(variant="long"), 22) for _ in range(2)], Event()

    def rebuild():
        try:
            return {run("rebuild").exit_code for _ in range(4)}
        finally:
            rebuilt.set()

    def play(game):
        moves = 0
        while game["decisions"] and not (moves and rebuilt.is_set()):
            game, moves = guest.move(game), moves + 1
        return game, moves

    statuses, *played = at_once(rebuild, *(partial(play, game) for game in games))

    assert statuses == {0}
    for game, moves in played:
        assert (guest.look(game), len(guest.history(game))) == (game, 1 + 22 + moves)
        assert body(guest.get(f"/games/{game['id']}/audit"))["ok"]
    kept = [rows(app, table) for table in PROJECTIONS]
    run("rebuild")
    assert [rows(app, table) for table in PROJECTIONS] == kept
