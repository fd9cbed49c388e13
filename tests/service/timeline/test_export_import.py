"""Export and import, by the API and the command line."""

import json

from events.store.schema import records
from service import limits
from tests.support import calls
from tests.support.api import BOT, ME, body
from tests.support.calls import branches, call, consent, edit, export, fork, read, redo, undo, upload, views
from tests.support.forging import Forgery
from tests.support.rows import rows
from tests.support.site import on_both_databases


def everything(guest, game):
    lines = branches(guest, game, all=True)
    notes = [(note["branch"], note["at"], note["text"], note["by"]) for note in read(guest, game, "notes")["items"]]
    past = [(views(guest, game | {"branch": name}), guest.history(game, branch=name, seat=0)) for name in lines]
    return lines, notes, past, read(guest, game, "audit")["rewinds"], guest.look(game)["title"]


@on_both_databases
def test_everything_returns_on_every_branch(guest, friend):
    game = guest.play(guest.start(variant="long", title="Ærø ☃"), 23)
    side = guest.play(fork(guest, game, "side", 19, luck="fresh"), 3)
    edit(guest, fork(guest, side, "shelved", 21), archived=True)
    for branch, at in (("main", 1), ("main", 23), ("side", 22)):
        call(guest, game, "notes", 201, branch=branch, at=at, text=f'"{branch}"\n{at} 🎲')
    undo(guest, game, to=18)

    copy = upload(friend, export(guest, game))

    assert everything(friend, copy) == everything(guest, game)
    assert redo(friend, copy)["head"] == 23
    assert friend.move(copy | {"branch": "side"})["head"] == 23
    assert read(friend, copy, "audit")["ok"]


def test_importing_a_game_that_is_already_there_overwrites_nothing(guest, solo):
    content = export(guest, guest.move(solo))
    original = guest.move(solo)

    first, second = upload(guest, content), upload(guest, content)
    undo(guest, first)

    assert guest.look(solo) == original
    assert {game["id"]: game["head"] for game in guest.items("/games")} == {
        solo["id"]: 2,
        first["id"]: 0,
        second["id"]: 1,
    }


def test_the_importer_gets_the_peoples_seats_in_a_private_game_and_bots_keep_theirs(guest, friend, stranger):
    game = friend.join(guest.start(ME, {"kind": "open"}, BOT, visibility="link"))
    guest.move(game, "roll")
    call(guest, game, "proposals", 202, kind="export")
    consent(friend, game)
    undo(guest, game, 202)

    copy = upload(stranger, export(guest, game))

    assert [seat.get("name") or seat["level"] for seat in copy["seats"]] == ["Stranger", "Stranger", "standard"]
    assert (copy["pending"], copy["visibility"]) == (None, "private")
    body(guest.get(f"/games/{copy['id']}"), 404)
    assert [listed["id"] for listed in friend.items("/games")] == [game["id"]]


def test_a_live_games_seed_stays_behind_and_its_import_goes_on_with_fresh_luck(app, guest, solo):
    content = export(guest, solo)
    seed = rows(app, records)[0].secret

    copy = upload(guest, content)

    assert seed.encode() not in content
    assert calls.roll_through(guest, copy, 5) != calls.roll_through(guest, solo, 5)
    assert read(guest, copy, "audit")["commitment"] != read(guest, solo, "audit")["commitment"]


def test_a_game_that_moved_twice_and_ended_between_keeps_its_open_seed(guest):
    ended = guest.play(upload(guest, export(guest, guest.move(guest.start(), "roll"))))
    audit = read(guest, ended, "audit")

    copy = upload(guest, export(guest, ended))

    again = read(guest, copy, "audit")
    assert audit["seed"]
    assert (again["ok"], again["seed"], again["luck"]) == (True, audit["seed"], {"derived": 4, "sealed": 3, "typed": 0})
    replayed = guest.play(undo(guest, copy, to=1))
    assert views(guest, replayed) == views(guest, ended)


def test_a_file_cannot_borrow_the_name_of_a_player_of_this_server(guest, friend, solo):
    forgery = Forgery(export(guest, solo))
    forgery.append(by=friend.id, type="Noted", branch=0, at=0, text="I owe you")

    copy = upload(guest, forgery.sealed())

    assert read(guest, copy, "notes")["items"][0]["by"] != friend.name


def test_an_upload_may_be_larger_than_other_requests_but_has_limits(guest, solo, monkeypatch):
    for _ in range(20):
        call(guest, solo, "notes", 201, text="x" * limits.NOTE_LENGTH)
    redo(guest, undo(guest, guest.move(solo)))
    content = export(guest, solo)
    assert len(content) > limits.BODY_BYTES
    upload(guest, content)

    monkeypatch.setattr(limits, "IMPORT_REWINDS", 1)
    assert "questlog import" in upload(guest, content, 422)["message"]
    monkeypatch.setattr(limits, "IMPORT_BYTES", len(content) - 1)
    assert f"{len(content) - 1:,} bytes" in upload(guest, content, 413)["message"]


def test_the_command_line_moves_a_game_to_another_server_where_invites_take_its_seats(guest, questlog, tmp_path):
    game = guest.play(guest.start(), 3)
    elsewhere = {"QUESTLOG_DATA_DIR": str(tmp_path / "elsewhere")}

    assert questlog("export", game["id"], "-o", "game.jsonl").returncode == 0
    there = questlog("import", "game.jsonl", **elsewhere).stdout.strip()
    (tmp_path / "back.jsonl").write_text(questlog("export", there, **elsewhere).stdout)
    back = questlog("import", "back.jsonl")

    assert (tmp_path / "game.jsonl").read_bytes() == export(guest, game)
    for line in back.stderr.splitlines():
        copy = body(guest.post(next(word for word in line.split() if word.startswith("/invites/"))))
    assert (copy["id"], copy["view"]) == (back.stdout.strip(), game["view"])
    assert guest.move(copy)["head"] == 4


def test_verify_needs_no_database_and_tells_the_chain_the_dice_and_the_head_apart(guest, questlog, tmp_path):
    game = guest.play(guest.start())
    (tmp_path / "game.jsonl").write_bytes(export(guest, game))
    head = read(guest, game, "audit")["head"]

    done = questlog("verify", "game.jsonl", "--head", head.upper(), QUESTLOG_DATA_DIR=str(tmp_path / "none"))

    assert (done.returncode, (tmp_path / "none").exists()) == (0, False)
    chain, _, dice, kept = done.stdout.splitlines()
    assert (chain, kept) == (f"Chain: whole, 15 records, head {head}", "Head: matches")
    assert dice.startswith("Dice: 6 rolls and draws follow their seed, 0 cannot")


def test_only_a_kept_hash_shows_up_a_chain_that_was_rewritten_whole(guest, questlog, tmp_path):
    game = guest.play(guest.start(), 3)
    early, late = (guest.history(game)[at]["hash"] for at in (1, 3))
    forgery = Forgery(export(guest, game))
    forgery.entry(3)["label"] = "Nap"
    (tmp_path / "game.jsonl").write_bytes(forgery.sealed())

    vouched, refused = (questlog("verify", "game.jsonl", "--head", kept) for kept in (early, late))

    assert (vouched.returncode, refused.returncode) == (0, 1)
    assert "all but the last 2 record(s)" in vouched.stdout
    assert "Line 8: the head is not the hash that you kept" in refused.stderr


def test_the_commands_name_a_bad_line_or_a_missing_game_without_a_traceback(guest, solo, questlog, tmp_path):
    lines = export(guest, guest.play(solo, 2)).splitlines()
    lines[5] = json.dumps(json.loads(lines[5]) | {"salt": "0" * 32}).encode()
    (tmp_path / "bad.jsonl").write_bytes(b"\n".join(lines))

    for arguments, status, cause in (
        (["verify", "bad.jsonl"], 1, "Line 6: the line does not match its hash"),
        (["import", "bad.jsonl"], 1, "Line 6: the line does not match its hash"),
        (["verify", "absent.jsonl"], 2, "No such file"),
        (["export", "nosuchgame"], 1, "no such game"),
        (["export", solo["id"], "-o", "absent/game.jsonl"], 1, "Cannot write"),
    ):
        done = questlog(*arguments)
        assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (status, True, False), done
