"""Branches: making, playing, naming and promoting them."""

from events.store.schema import records, snapshots
from service import limits
from service.timeline import branches as branching
from tests.support.api import BOT, ME, body, first_move
from tests.support.calls import branches, dice, edit, fork, promote, read, roll_through, undo
from tests.support.racing import at_once
from tests.support.rows import rows
from tests.support.site import on_both_databases


@on_both_databases
def test_a_branch_shares_the_past_copies_none_of_it_and_goes_its_own_way(app, guest, solo):
    main = guest.play(solo, 45)
    stored = len(rows(app, records)), rows(app, snapshots)

    side = fork(guest, solo, "side", 40)

    assert (len(rows(app, records)) - 1, rows(app, snapshots)) == stored
    assert guest.history(side, seat=0) == guest.history(main, seat=0)[:41]
    assert guest.move(side, "draw")["view"] != guest.look(main, at=41)["view"]
    assert guest.look(main)["view"] == main["view"]
    assert [(one["name"], one["head"], one["source"], one["at"]) for one in branches(guest, solo).values()] == [
        ("main", 45, None, 0),
        ("side", 41, "main", 40),
    ]


def test_a_decision_of_one_branch_cannot_be_answered_on_another(guest, solo):
    fork(guest, solo, "side")

    body(guest.post(f"/games/{solo['id']}/moves", first_move(solo) | {"branch": "side"}), 409)


def test_the_same_luck_repeats_the_dice_and_fresh_luck_does_not(guest, solo):
    first = roll_through(guest, solo, 6)

    assert roll_through(guest, fork(guest, solo, "same", 4), 5) == first
    fresh = roll_through(guest, fork(guest, solo, "fresh", 4, luck="fresh"), 5)
    assert fresh[:4] == first[:4]
    assert fresh != first


def test_going_back_past_the_start_of_fresh_luck_is_no_second_try(guest, solo):
    roll_through(guest, solo, 4)
    fresh = fork(guest, solo, "fresh", luck="fresh")
    rolled = roll_through(guest, fresh, 4)

    assert roll_through(guest, fork(guest, fresh, "again", 0), 8) == rolled
    assert roll_through(guest, undo(guest, fresh, to=0), 8) == rolled


def test_bots_play_a_branch_and_make_the_same_moves_with_the_same_luck(guest, play_bots):
    game = guest.start(BOT, {"kind": "bot", "level": "random"})
    play_bots(game)
    side = fork(guest, game, "side", 1)

    play_bots(game)

    assert guest.look(side)["result"]
    assert guest.look(side)["view"]["discards"] == guest.look(game)["view"]["discards"]
    assert dice(guest, side) == dice(guest, game)


def test_a_side_branch_that_ends_opens_no_seed_and_no_secret_until_it_is_the_main_line(guest, stranger):
    game = guest.start(ME, ME, visibility="link")
    side = guest.play(fork(guest, game, "side", luck="fresh"))

    assert [seed["seed"] for seed in read(guest, game, "audit")["seeds"]] == [None, None]
    assert stranger.look(side, at=0)["view"]["traders"][0]["hand"] is None
    assert guest.items("/games")[0]["status"] == "playing"

    promote(guest, side)

    audit = read(guest, game, "audit")
    assert (audit["ok"], audit["luck"]["sealed"], audit["seed"]) == (True, 0, audit["seeds"][1]["seed"])
    assert stranger.look(game, at=0)["view"]["traders"][0]["hand"]
    assert guest.items("/games")[0]["status"] == "finished"


def test_play_with_a_published_seed_is_marked_and_play_with_fresh_luck_is_not(guest):
    game = guest.start()
    early = fork(guest, game, "early")
    assert not early["seeded"]

    guest.play(game)

    assert guest.look(early)["seeded"]
    assert fork(guest, game, "same", 2)["seeded"]
    assert not fork(guest, game, "fresh", 2, luck="fresh")["seeded"]


@on_both_databases
def test_the_old_main_line_stays_as_a_branch_when_another_takes_its_place(guest, solo):
    guest.play(solo, 3)
    promote(guest, guest.move(fork(guest, solo, "one", 0), "draw"))
    promote(guest, fork(guest, solo, "two", 0))

    heads = {name: branch["head"] for name, branch in branches(guest, solo).items()}
    assert heads == {"main": 0, "former main": 3, "former main 2": 1}
    assert guest.move(solo | {"branch": "former main"})["head"] == 4


def test_a_branch_is_renamed_archived_and_restored(guest, solo):
    side = edit(guest, fork(guest, solo, "side"), name="Über / “risky” @5")
    assert read(guest, solo, "history", 404, branch="side")

    assert not edit(guest, side, archived=True)["playable"]
    assert list(branches(guest, solo)) == ["main"]
    assert branches(guest, solo, all=True)[side["branch"]]["archived"]
    assert "archived" in body(guest.post(f"/games/{solo['id']}/moves", first_move(side)), 403)["message"]
    promote(guest, side, 403)

    assert guest.move(edit(guest, side, archived=False))["head"] == 1


def test_bots_leave_an_archived_branch_alone(guest, play_bots):
    side = edit(guest, fork(guest, guest.start(BOT, BOT), "side"), archived=True)

    play_bots(side)

    assert guest.look(side)["head"] == 0


def test_the_main_line_and_an_undone_line_cannot_be_renamed_archived_or_promoted(guest, solo):
    undo(guest, guest.move(solo))

    for name in branches(guest, solo, all=True):
        edit(guest, solo | {"branch": name}, 422, name="other")
        edit(guest, solo | {"branch": name}, 422, archived=True)
        promote(guest, solo | {"branch": name}, 422)


@on_both_databases
def test_a_name_that_is_taken_reserved_or_unfit_is_refused(guest, solo):
    fork(guest, solo, "taken")
    side = fork(guest, solo, "side")

    for name in ("taken", " taken ", "main", "Main", "undone-1", "Undone-1", "", " ", "x" * 61, "a\0b"):
        assert "name" in fork(guest, solo, name, status=422)["errors"]
        assert "name" in edit(guest, side, 422, name=name)["errors"]


def test_a_branch_needs_a_moment_a_source_and_a_seat(guest, stranger, solo, duel):
    assert "runs from 0 to 0" in fork(guest, solo, "side", 1, 422)["message"]
    fork(guest, solo, "side", -1, 422)
    fork(guest, solo, "side", 0, 422, luck="better")
    fork(guest, solo | {"branch": "nowhere"}, "side", 0, 404)
    fork(stranger, duel, "side", 0, 403)


def test_there_is_a_limit_to_branches_which_undone_lines_do_not_use_up(guest, solo, monkeypatch):
    monkeypatch.setattr(limits, "BRANCHES", 2)
    undo(guest, guest.move(solo))
    fork(guest, solo, "one")

    assert "2 branches at most" in fork(guest, solo, "two", status=422)["message"]


@on_both_databases
def test_of_two_branches_of_one_name_at_the_same_instant_one_is_made(guest, solo):
    answers = at_once(*[lambda: guest.post(f"/games/{solo['id']}/branches", {"name": "side", "at": 0})] * 2)

    assert sorted(answer.status_code for answer in answers) == [201, 422]


@on_both_databases
def test_a_name_that_is_taken_just_after_it_was_found_free_is_refused(guest, solo, monkeypatch):
    found_free = branching._new_name

    def overtaken(table, name):
        monkeypatch.setattr(branching, "_new_name", found_free)
        free = found_free(table, name)
        at_once(lambda: fork(guest, solo, name, 0))
        return free

    monkeypatch.setattr(branching, "_new_name", overtaken)

    assert "already" in fork(guest, solo, "side", 0, status=422)["message"]
