"""A rewound game outlives a change of rule, and the loss of its snapshots and projections."""

from sqlalchemy import delete

from events.store.schema import PROJECTIONS, snapshots
from tests.support.calls import branches, call, export, fork, promote, read, redo, undo, upload, views
from tests.support.rows import execute, rows
from tests.support.site import on_both_databases
from tests.support.toy import state, steps


def rest_pays_ten_and_nobody_draws(monkeypatch):
    def choose(self, play, option):
        play.emit(state.CoinsEarned(self.seat, 10)) if option == "rest" else play.then(steps.Roll(self.seat))

    monkeypatch.setattr(steps.Act, "options", lambda self, state, pack: {"rest": "rest", "roll": "roll"})
    monkeypatch.setattr(steps.Act, "choose", choose)


def coins(game):
    return [trader["coins"] for trader in game["view"]["traders"]]


def test_an_old_game_opens_as_it_was_played_and_goes_on_by_the_new_rule_however_it_is_rewound(
    app, guest, solo, monkeypatch
):
    guest.play(guest.move(solo, "draw"), 24)
    past, told, file = views(guest, solo), guest.history(solo, seat=0), export(guest, solo)
    assert coins(guest.look(solo, at=2)) == [0, 1]

    rest_pays_ten_and_nobody_draws(monkeypatch)
    execute(app, delete(snapshots))

    copy = upload(guest, file)
    for game in (solo, redo(guest, undo(guest, solo, to=0)), copy):
        assert (views(guest, game), guest.history(game, seat=0)) == (past, told)
    for game in (fork(guest, solo, "side", 1), undo(guest, solo, to=1), undo(guest, copy, to=1)):
        assert [move["id"] for move in game["decisions"][0]["moves"]] == ["rest", "roll"]
        assert coins(guest.move(game, "rest")) == [0, 10]
        assert read(guest, game, "audit")["ok"]


@on_both_databases
def test_every_moment_of_every_line_is_the_same_without_snapshots_and_a_rebuild_gives_every_row_back(
    app, guest, solo, questlog
):
    guest.play(solo, 23)
    guest.play(guest.move(undo(guest, solo, to=17), "draw"), 4)
    side = guest.play(fork(guest, solo, "side", 19, luck="fresh"), 3)
    call(guest, side, "notes", 201, text="Better")
    upload(guest, export(guest, undo(guest, promote(guest, side), to=20)))

    def every_moment():
        return [views(guest, solo | {"branch": name}) for name in branches(guest, solo, all=True)]

    seen, stored = every_moment(), [rows(app, table) for table in PROJECTIONS]
    execute(app, delete(snapshots))
    assert every_moment() == seen

    execute(app, *map(delete, PROJECTIONS))
    assert questlog("rebuild").returncode == 0
    assert [rows(app, table) for table in PROJECTIONS] == stored
